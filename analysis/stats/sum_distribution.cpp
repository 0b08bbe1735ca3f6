#include "analysis/stats/sum_distribution.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

#include "analysis/exact/bisect.hpp"
#include "analysis/exact/fourier.hpp"

namespace longrun {
namespace {

// Within these limits the tests hold the saddlepoint to a few percent of the convolution.
constexpr double largest_lyapunov_ratio = 0.02;
constexpr double saddlepoint_deviations = 8;

constexpr double negligible_rare_chance = 1e-9;
constexpr double mass_outside_window = 1e-12;
constexpr double largest_window = 1U << 18U;
constexpr double largest_added_variance = 0.02;
constexpr double coarse_margin = 1.05;
// Raising a transform to the power n multiplies its rounding error by n.
constexpr double rounding_error_a_round = 1e-15;
constexpr double max_rounds_convolved = 1e9;

std::vector<PointMass> centred(std::vector<PointMass> point_masses) {
  double mass = 0;
  double sum = 0;
  for (const PointMass& point_mass : point_masses) {
    mass += point_mass.probability;
    sum += point_mass.probability * point_mass.value;
  }
  for (PointMass& point_mass : point_masses) {
    point_mass = {.value = point_mass.value - (sum / mass), .probability = point_mass.probability / mass};
  }
  return point_masses;
}

std::vector<PointMass> mirrored(std::vector<PointMass> point_masses) {
  std::ranges::reverse(point_masses);
  for (PointMass& point_mass : point_masses) {
    point_mass.value = -point_mass.value;
  }
  return point_masses;
}

}  // namespace

SumDistribution::SumDistribution(const Distribution& distribution, std::uint64_t rounds, std::optional<Method> forced)
    : rounds_(static_cast<double>(rounds)), step_(distribution.step) {
  std::vector<PointMass> point_masses = distribution.atoms;
  std::erase_if(point_masses, [](const PointMass& point_mass) { return point_mass.probability <= 0; });
  std::ranges::stable_sort(point_masses, {}, &PointMass::value);
  if (point_masses.empty() || point_masses.front().value == point_masses.back().value) {
    return;
  }
  point_masses = centred(point_masses);
  upper_.emplace(point_masses, rounds_);
  lower_.emplace(mirrored(point_masses), rounds_);

  std::vector<PointMass> likely = point_masses;
  while (likely.size() > 2 && likely[likely.size() - 2].value > 0 &&
         rare_chance_ + (rounds_ * likely.back().probability) <= negligible_rare_chance) {
    rare_chance_ += rounds_ * likely.back().probability;
    likely.pop_back();
  }
  likely_upper_.emplace(centred(likely), rounds_);

  const double far = saddlepoint_deviations * lower_->deviation();
  const bool near_normal = likely_upper_->lyapunov_ratio(far) <= largest_lyapunov_ratio &&
                           lower_->lyapunov_ratio(far) <= largest_lyapunov_ratio;
  method_ = forced.value_or(near_normal ? Method::saddlepoint : Method::convolution);
  if (method_ == Method::convolution && !convolve(point_masses)) {
    method_ = Method::bound;
  }
}

// The transform wraps the sum round a window, so the window must hold all of it but a negligible mass.
bool SumDistribution::convolve(const std::vector<PointMass>& point_masses) {
  if (step_ <= 0 || rounds_ > max_rounds_convolved) {
    return false;
  }
  const auto edge = [&](bool upward) {
    const double outside = mass_outside_window + (upward ? rare_chance_ : 0);
    return first_true(step_, [&](double distance) { return bound(distance, upward) <= outside; });
  };
  const double least_excess = rounds_ * point_masses.front().value;
  double lowest = std::max(least_excess, -edge(false));
  double highest = edge(true);
  coarse_ = (highest - lowest) / step_ + 3 > largest_window;
  if (coarse_) {
    // A coarser grid widens the sum a little, so the window gets a margin.
    lowest = std::max(least_excess, lowest * coarse_margin);
    highest *= coarse_margin;
    step_ *= std::ceil((highest - lowest) / step_ / (largest_window - 3));
  }
  const double first = std::floor((lowest - least_excess) / step_);
  const double width = std::ceil((highest - least_excess) / step_) - first + 1;
  const std::size_t size = std::bit_ceil(static_cast<std::size_t>(std::clamp(width, 4.0, largest_window)));
  const auto wrapped = [&](double steps) {
    return static_cast<std::size_t>(std::fmod(steps, static_cast<double>(size)));
  };

  // A value between two points of a coarse grid is split between them, which keeps its mean.
  std::vector<double> masses(size);
  double added_variance = 0;
  for (const PointMass& point_mass : point_masses) {
    const double steps = (point_mass.value - point_masses.front().value) / step_;
    const double below = coarse_ ? std::floor(steps) : std::round(steps);
    const double share_above = coarse_ ? steps - below : 0;
    masses[wrapped(below)] += point_mass.probability * (1 - share_above);
    masses[wrapped(below + 1)] += point_mass.probability * share_above;
    added_variance += rounds_ * point_mass.probability * share_above * (1 - share_above) * step_ * step_;
  }
  if (added_variance >
      largest_added_variance * std::pow(likely_upper_->deviation(), 2)) {  // NOLINT(bugprone-unchecked-optional-access)
    return false;
  }
  Spectrum spectrum = to_spectrum(masses);
  const double vanishing_norm = std::exp(-100 / rounds_);
  for (std::complex<double>& term : spectrum) {
    term = std::norm(term) < vanishing_norm ? 0 : std::pow(term, rounds_);
  }
  masses = from_spectrum(spectrum);
  std::ranges::rotate(masses, masses.begin() + static_cast<std::ptrdiff_t>(wrapped(first)));
  below_.resize(size + 1);
  std::partial_sum(masses.begin(), masses.end(), below_.begin() + 1);
  first_excess_ = least_excess + (first * step_);
  return true;
}

double SumDistribution::convolved_tail(double excess, bool upward) const {
  // An excess that rounding has moved just off a step still counts that step, as does any beside a coarse one.
  const double slack = coarse_ ? 1 : 0.01;
  const double steps = (excess - first_excess_) / step_;
  const double edge = upward ? std::ceil(steps - slack) : std::floor(steps + slack) + 1;
  const double below = below_[static_cast<std::size_t>(std::clamp(edge, 0.0, static_cast<double>(below_.size() - 1)))];
  const double error = (2 * mass_outside_window) + rare_chance_ + (rounds_ * rounding_error_a_round);
  return std::max(0.0, upward ? below_.back() - below : below) + error;
}

// NOLINTBEGIN(bugprone-unchecked-optional-access): the tails exist for every method but `constant`.
double SumDistribution::bound(double distance, bool upward) const {
  return upward ? std::min(upper_->bound(distance), likely_upper_->bound(distance) + rare_chance_)
                : lower_->bound(distance);
}

double SumDistribution::tail(double distance, bool upward) const {
  if (method_ == Method::constant) {
    return distance <= 0 ? 1 : 0;
  }
  double estimate = 1;
  if (method_ == Method::convolution) {
    estimate = convolved_tail(upward ? distance : -distance, upward);
  } else if (method_ == Method::saddlepoint && distance <= saddlepoint_deviations * lower_->deviation()) {
    const double corrected = distance - (step_ / 2);
    estimate = upward ? likely_upper_->saddlepoint(corrected) + rare_chance_ : lower_->saddlepoint(corrected);
  }
  // The estimates have a floor of error that the bound has not.
  constexpr double near_floor = 1e-5;
  return estimate > near_floor && estimate < 1 ? estimate : std::min(estimate, bound(distance, upward));
}

double SumDistribution::half_width(double confidence) const {
  const auto covers = [&](double distance) { return tail(distance, true) + tail(distance, false) <= 1 - confidence; };
  return method_ == Method::constant ? 0 : first_true(lower_->deviation(), covers);
}

double SumDistribution::reach(double probability, bool upward) const {
  const auto is_past = [&](double distance) { return tail(distance, upward) <= probability; };
  return method_ == Method::constant ? 0 : first_true(lower_->deviation(), is_past);
}
// NOLINTEND(bugprone-unchecked-optional-access)

double SumDistribution::p_value(double excess) const {
  return std::min(1.0, 2 * std::min(at_least(excess), at_most(excess)));
}

std::string SumDistribution::method_name() const {
  constexpr std::array names{"exact comparison", "exact convolution", "saddlepoint", "Chernoff bound"};
  return coarse_ && method_ == Method::convolution ? "convolution on a coarse grid"
                                                   : names.at(static_cast<std::size_t>(method_));
}

}  // namespace longrun
