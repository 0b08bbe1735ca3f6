#include "games/slot/exact/feature_distribution.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "analysis/exact/bisect.hpp"
#include "games/slot/model/credits.hpp"

namespace longrun::slot {
namespace {

constexpr std::size_t point_mass_grid = std::size_t{1} << 17U;
constexpr double negligible_tail = 1e-18;

std::vector<TailBound> chernoff_bounds(const FeatureWins& wins) {
  constexpr int rate_count = 100;
  constexpr double rate_ratio = 0.8;
  const auto largest = static_cast<double>(std::max<std::uint64_t>(wins.largest_part(), 1));
  std::vector<TailBound> bounds(1);
  for (int i = 0; i < rate_count; ++i) {
    const double rate = 100 / largest * std::pow(rate_ratio, i);
    if (const std::optional<double> scale = wins.exponential_moment(rate)) {
      bounds.push_back({.scale = 1.01 * *scale, .rate = rate});
    }
  }
  return bounds;
}

double tail_at(const TailBound& bound, double credits) { return bound.scale * std::exp(-bound.rate * credits); }

}  // namespace

FeatureDistribution::FeatureDistribution(const FeatureWins& wins) : wins_(wins), tail_bounds_(chernoff_bounds(wins)) {}

TailBound FeatureDistribution::tail_bound(double credits) const {
  return std::ranges::min(tail_bounds_, {},
                          [&](const TailBound& bound) { return std::log(bound.scale) - (bound.rate * credits); });
}

std::optional<FeatureMasses> FeatureDistribution::masses_below(std::uint64_t limit) const {
  const Integer reachable = std::min<Integer>(limit, wins_.largest_win().value_or(limit) + 1);
  const std::uint64_t count = (reachable.get_ui() + wins_.step() - 1) / wins_.step();
  if (count > wins_.transform_limit() / 2) {
    return std::nullopt;
  }
  if (std::optional<FeatureMasses> exact = wins_.fractions(count)) {
    return exact;
  }
  const std::size_t size = std::bit_ceil(std::max<std::size_t>(count, 2) * 2);
  const auto wrap = static_cast<double>(size * wins_.step());
  return wins_.transform({.step = wins_.step(),
                          .count = count,
                          .size = size,
                          .mass_beyond = std::min(1.0, tail_at(tail_bound(wrap), wrap))});
}

std::vector<PointMass> FeatureDistribution::point_masses() const {
  const auto step = static_cast<double>(wins_.step());
  const double reach =
      first_true(step, [&](double credits) { return tail_at(tail_bound(credits), credits) <= negligible_tail; });
  const double steps = std::ceil(1.1 * std::min(reach, static_cast<double>(max_round_win)) / step) + 2;
  const std::size_t size = std::bit_ceil(static_cast<std::size_t>(
      std::clamp(steps, 4.0, static_cast<double>(std::min(point_mass_grid, wins_.transform_limit())))));
  const auto coarseness = static_cast<std::uint64_t>(std::ceil(steps / static_cast<double>(size)));
  const FeatureMasses masses = wins_.transform({.step = wins_.step() * coarseness, .count = size, .size = size});
  // Rounding noise is as often negative as positive, which shows how large it is.
  const double noise = -2 * std::min(0.0, std::ranges::min(masses.probabilities));
  std::vector<PointMass> point_masses;
  for (std::size_t i = 0; i < size; ++i) {
    if (masses.probabilities[i] > noise) {
      point_masses.push_back({.value = static_cast<double>(i * masses.step), .probability = masses.probabilities[i]});
    }
  }
  return point_masses;
}

}  // namespace longrun::slot
