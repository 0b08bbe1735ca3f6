#include "analysis/stats/sum_distribution.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include "analysis/exact/bisect.hpp"
#include "analysis/exact/fourier.hpp"

namespace longrun {
namespace {

// Within these limits the tests hold the saddlepoint to a few percent of the convolution.
constexpr double max_lyapunov_ratio = 0.02;
constexpr double saddlepoint_deviations = 8;

constexpr double negligible_rare_chance = 1e-9;
constexpr double mass_outside_window = 1e-12;
constexpr double max_window_points = 1U << 18U;
constexpr double max_added_variance = 0.02;
constexpr double coarse_margin = 1.05;
// Raising a transform to the power n multiplies its rounding error by n.
constexpr double rounding_error_a_round = 1e-15;
constexpr double max_rounds_convolved = 1e9;
// The estimates have a floor of error that the bound has not.
constexpr double near_floor = 1e-5;

// This finds what `first_true` would for a smooth tail, in a fifth of the steps. The root of a tail's logarithm is
// nearly straight, which suits the Illinois method.
template <class Tail>
double where_tail_falls_to(double probability, double guess, const Tail& tail) {
  constexpr int max_steps = 200;
  constexpr double precision = 1e-12;
  const auto depth = [](double chance) { return std::sqrt(-std::log(std::min(chance, 1.0))); };
  const double target = depth(probability);
  double low = 0;
  double low_gap = -target;
  double high = guess * std::max(target, 0.1);
  double high_gap = depth(tail(high)) - target;
  while (high_gap < 0 && std::isfinite(high)) {
    low = std::exchange(high, 2 * high);
    low_gap = std::exchange(high_gap, depth(tail(high)) - target);
  }
  double last_gap = 0;
  for (int step = 0; step < max_steps && high - low > precision * std::max(high, guess); ++step) {
    const double crossing = low + ((high - low) * low_gap / (low_gap - high_gap));
    const double next = crossing > low && crossing < high ? crossing : (low + high) / 2;
    const double gap = depth(tail(next)) - target;
    if (std::abs(gap) <= precision * target) {
      return next;
    }
    (gap < 0 ? low : high) = next;
    (gap < 0 ? low_gap : high_gap) = gap;
    (gap < 0 ? high_gap : low_gap) /= gap * last_gap > 0 ? 2 : 1;
    last_gap = gap;
  }
  return high;
}

// The last digits of a window's edges depend on the maths library, and must not choose the grid.
double rounded_up_to_ten_bits(double factor) {
  const double unit = std::max(1.0, std::ldexp(1.0, std::ilogb(factor) - 9));
  return std::ceil(factor / unit) * unit;
}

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

SumDistribution::SumDistribution(const Distribution& distribution, std::uint64_t rounds, std::optional<Method> forced,
                                 Grid grid)
    : rounds_(static_cast<double>(rounds)), value_step_(distribution.step), step_(distribution.step) {
  std::vector<PointMass> point_masses = distribution.point_masses;
  std::erase_if(point_masses, [](const PointMass& point_mass) { return point_mass.probability <= 0; });
  if (!std::ranges::is_sorted(point_masses, {}, &PointMass::value)) {
    std::ranges::stable_sort(point_masses, {}, &PointMass::value);
  }
  if (point_masses.empty() || point_masses.front().value == point_masses.back().value) {
    return;
  }
  point_masses = centred(point_masses);
  least_excess_ = rounds_ * point_masses.front().value;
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
  const bool near_normal = !forced && likely_upper_->lyapunov_ratio(far) <= max_lyapunov_ratio &&
                           lower_->lyapunov_ratio(far) <= max_lyapunov_ratio;
  method_ = forced.value_or(near_normal ? Method::saddlepoint : Method::convolution);
  if (method_ == Method::convolution && !convolve(point_masses, grid)) {
    method_ = Method::bound;
  }
}

// The transform wraps the sum round a window, so the window must hold all of it but a negligible mass.
bool SumDistribution::convolve(const std::vector<PointMass>& point_masses, Grid grid) {
  if (step_ <= 0 || rounds_ > max_rounds_convolved) {
    return false;
  }
  double lowest = std::max(least_excess_, -bound_reach(mass_outside_window, false));
  double highest = std::max(step_, bound_reach(mass_outside_window + rare_chance_, true));
  const double deviation = likely_upper_->deviation();  // NOLINT(bugprone-unchecked-optional-access)
  double points = max_window_points;
  if (grid == Grid::quick) {
    constexpr double min_points = 1U << 12U;
    // In a short run, the lower tail is on the scale of the least value and not of the deviation.
    const double max_step = std::min(-point_masses.front().value * std::max(0.5, std::sqrt(rounds_) / 100),
                                     deviation / std::sqrt(rounds_) / 4);
    const double needed = std::clamp((highest - lowest) / max_step, min_points, points);
    points = static_cast<double>(std::bit_ceil(static_cast<std::size_t>(needed)));
  }
  coarse_ = (highest - lowest) / step_ + 3 > points;
  if (coarse_) {
    // A coarser grid widens the sum a little, so the window gets a margin.
    lowest = std::max(least_excess_, lowest * coarse_margin);
    highest *= coarse_margin;
    step_ *= rounded_up_to_ten_bits((highest - lowest) / step_ / (points - 3));
  }
  const double first = std::floor((lowest - least_excess_) / step_);
  const double width = std::ceil((highest - least_excess_) / step_) - first + 1;
  const std::size_t size = std::bit_ceil(static_cast<std::size_t>(std::clamp(width, 4.0, points)));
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
  if (added_variance > max_added_variance * deviation * deviation) {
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
  first_excess_ = least_excess_ + (first * step_);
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
  return estimate > near_floor && estimate < 1 ? estimate : std::min(estimate, bound(distance, upward));
}

double SumDistribution::bound_reach(double probability, bool upward) const {
  return where_tail_falls_to(probability, lower_->deviation(),
                             [&](double distance) { return bound(distance, upward); });
}

double SumDistribution::half_width(double confidence) const {
  if (method_ == Method::constant) {
    return 0;
  }
  const auto outside = [&](double distance) { return tail(distance, true) + tail(distance, false); };
  if (method_ != Method::convolution) {
    return where_tail_falls_to(1 - confidence, lower_->deviation(), outside);
  }
  return first_true(lower_->deviation(), [&](double distance) {
    return (1 - confidence > near_floor ? convolved_tail(distance, true) + convolved_tail(-distance, false)
                                        : outside(distance)) <= 1 - confidence;
  });
}

double SumDistribution::reach(double probability, bool upward) const {
  if (method_ == Method::constant) {
    return 0;
  }
  if (method_ != Method::convolution) {
    return where_tail_falls_to(probability, lower_->deviation(),
                               [&](double distance) { return tail(distance, upward); });
  }
  const double convolved = first_true(lower_->deviation(), [&](double distance) {
    return convolved_tail(upward ? distance : -distance, upward) <= probability;
  });
  return probability <= near_floor && bound(convolved, upward) <= probability ? bound_reach(probability, upward)
                                                                              : convolved;
}
// NOLINTEND(bugprone-unchecked-optional-access)

double SumDistribution::last_within(double probability, bool upward) const {
  const double distance = reach(probability, upward);
  if (method_ == Method::constant || value_step_ <= 0) {
    return distance;
  }
  // The search may have stopped a rounding error away from a step.
  constexpr double slack = 1e-3;
  const double steps = ((upward ? distance : -distance) - least_excess_) / value_step_;
  const double whole_steps = std::max(0.0, upward ? std::floor(steps + slack) : std::ceil(steps - slack));
  const double excess = least_excess_ + (whole_steps * value_step_);
  return upward ? excess : -excess;
}

double SumDistribution::p_value(double excess) const {
  return std::min(1.0, 2 * std::min(at_least(excess), at_most(excess)));
}

std::string SumDistribution::method_name() const {
  constexpr std::array names{"exact comparison", "exact convolution", "saddlepoint", "Chernoff bound"};
  return coarse_ && method_ == Method::convolution ? "convolution on a coarse grid"
                                                   : names.at(static_cast<std::size_t>(method_));
}

}  // namespace longrun
