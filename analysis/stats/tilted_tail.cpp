#include "analysis/stats/tilted_tail.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/stats/distributions.hpp"

namespace longrun {
namespace {

constexpr double max_tilt_exponent = 500;

// This is e^x - 1 - x without cancellation, as in a long run x is as small as 1e-9.
double exp_remainder(double x) {
  if (std::abs(x) > 0.05) {
    return std::exp(x) - 1 - x;
  }
  const double square = x * x;
  const double low = (1.0 / 2) + (x * (1.0 / 6)) + (square * ((1.0 / 24) + (x * (1.0 / 120))));
  const double high = (1.0 / 720) + (x * (1.0 / 5040)) + (square * ((1.0 / 40320) + (x * (1.0 / 362880))));
  return square * (low + (square * square * high));
}

}  // namespace

std::vector<PointMass> coarsened(const std::vector<PointMass>& point_masses) {
  constexpr double run_width = 0.02;
  std::vector<PointMass> result;
  for (std::size_t first = 0, last = 0; first < point_masses.size(); first = ++last) {
    const double low = point_masses[first].value;
    while (last + 1 < point_masses.size() && point_masses[last + 1].value - low <= run_width * std::abs(low)) {
      ++last;
    }
    const double width = point_masses[last].value - low;
    PointMass bottom{.value = low};
    PointMass top{.value = point_masses[last].value};
    for (std::size_t i = first; i <= last; ++i) {
      const double share = width > 0 ? (point_masses[i].value - low) / width : 0;
      bottom.probability += point_masses[i].probability * (1 - share);
      top.probability += point_masses[i].probability * share;
    }
    result.push_back(bottom);
    if (width > 0) {
      result.push_back(top);
    }
  }
  return result;
}

TiltedTail::TiltedTail(const std::vector<PointMass>& point_masses, double draws)
    : point_masses_(coarsened(point_masses)), draws_(draws), deviation_(std::sqrt(draws * tilt_at(0).variance)) {}

TiltedTail::Tilt TiltedTail::tilt_at(double theta) const {
  double mgf_less_one = 0;
  double first = 0;
  double second = 0;
  for (const auto& [value, probability] : point_masses_) {
    const double remainder = exp_remainder(theta * value);
    mgf_less_one += probability * remainder;
    first += probability * value * (remainder + (theta * value));
    second += probability * value * value * (1 + remainder + (theta * value));
  }
  const double mean = first / (1 + mgf_less_one);
  const double variance = (second / (1 + mgf_less_one)) - (mean * mean);
  return {.theta = theta, .log_mgf = std::log1p(mgf_less_one), .mean = mean, .variance = variance};
}

// Newton's method is kept inside a bracket, which a jackpot's steep exponential would otherwise throw it out of.
TiltedTail::Tilt TiltedTail::tilt_towards(double excess) const {
  constexpr int max_steps = 100;
  const double target = excess / draws_;
  double low = 0;
  double high = max_tilt_exponent / point_masses_.back().value;
  const bool is_near_last = last_.mean > target / 2 && last_.mean < 2 * target;
  Tilt tilt = is_near_last ? last_ : tilt_at(std::min(excess / (deviation_ * deviation_), high / 2));
  for (int step = 0; step < max_steps && std::abs(tilt.mean - target) > 1e-12 * target; ++step) {
    (tilt.mean < target ? low : high) = tilt.theta;
    const double newton = tilt.theta + (std::log(target / tilt.mean) * tilt.mean / tilt.variance);
    tilt = tilt_at(newton > low && newton < high ? newton : (low + high) / 2);
  }
  last_ = tilt;
  return tilt;
}

double TiltedTail::bound(double excess) const {
  if (excess <= 0) {
    return 1;
  }
  if (excess > draws_ * point_masses_.back().value * (1 + 1e-9)) {
    return 0;
  }
  const Tilt tilt = tilt_towards(excess);
  const double z = excess / deviation_;
  return std::min(std::exp((draws_ * tilt.log_mgf) - (tilt.theta * excess)), 1 / (1 + (z * z)));
}

double TiltedTail::saddlepoint(double excess) const {
  // The formula is 0/0 at the mean, where the normal value is as good.
  constexpr double near_mean = 0.01;
  if (excess < near_mean * deviation_) {
    return normal_upper_tail(excess / deviation_);
  }
  const Tilt tilt = tilt_towards(excess);
  const double w = std::sqrt(2 * ((tilt.theta * excess) - (draws_ * tilt.log_mgf)));
  const double u = tilt.theta * std::sqrt(draws_ * tilt.variance);
  return normal_upper_tail(w + (std::log(u / w) / w));
}

double TiltedTail::lyapunov_ratio(double excess) const {
  const Tilt tilt = tilt_towards(excess);
  double third = 0;
  for (const auto& [value, probability] : point_masses_) {
    third += probability * std::exp((tilt.theta * value) - tilt.log_mgf) * std::pow(std::abs(value - tilt.mean), 3);
  }
  return tilt.variance > 0 ? third / std::pow(tilt.variance, 1.5) / std::sqrt(draws_) : HUGE_VAL;
}

}  // namespace longrun
