#include "games/slot/exact/feature_distribution.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>

#include "analysis/exact/bisect.hpp"
#include "games/slot/exact/feature_fractions.hpp"
#include "games/slot/exact/feature_transform.hpp"

namespace longrun::slot {
namespace {

constexpr std::size_t max_steps_transformed = std::size_t{1} << 21U;
constexpr std::size_t point_mass_grid = std::size_t{1} << 17U;
constexpr double negligible_tail = 1e-18;

// A coefficient for each award.
using AwardPolynomial = std::map<std::uint32_t, double>;

AwardPolynomial at_rate(const std::vector<SpinChance>& chances, double rate) {
  AwardPolynomial terms;
  for (const SpinChance& chance : chances) {
    terms[chance.award] += chance.probability * std::exp(rate * static_cast<double>(chance.credits));
  }
  return terms;
}

std::pair<double, double> value_and_slope(const AwardPolynomial& terms, double t) {
  double value = 0;
  double slope = 0;
  for (const auto& [award, coefficient] : terms) {
    value += coefficient * std::pow(t, award);
    slope += award == 0 ? 0 : award * coefficient * std::pow(t, award - 1);
  }
  return {value, slope};
}

// The polynomial is convex, so Newton's method climbs from 0 to its least fixed point, if it has one.
std::optional<double> least_fixed_point(const AwardPolynomial& terms) {
  constexpr int max_iterations = 100;
  double t = 0;
  for (int iteration = 0; iteration < max_iterations; ++iteration) {
    const auto [value, slope] = value_and_slope(terms, t);
    if (!(slope < 1) || !std::isfinite(value)) {
      return std::nullopt;
    }
    if (value - t <= 1e-15 * t) {
      return t;
    }
    t += (value - t) / (1 - slope);
  }
  return std::nullopt;
}

SpinDistribution winning_nothing(SpinDistribution distribution) {
  std::erase_if(distribution.results, [](const WeightedResult& result) { return result.credits > 0; });
  return distribution;
}

std::vector<TailBound> chernoff_bounds(const SpinDistribution& triggers, const SpinDistribution& free) {
  constexpr int rate_count = 100;
  constexpr double rate_ratio = 0.8;
  const std::vector<SpinChance> paid_chances = chances_of(triggers);
  const std::vector<SpinChance> free_chances = chances_of(free);
  const auto largest =
      static_cast<double>(std::max({triggers.results.back().credits, free.results.back().credits, std::uint64_t{1}}));
  std::vector<TailBound> bounds(1);
  for (int i = 0; i < rate_count; ++i) {
    const double rate = 100 / largest * std::pow(rate_ratio, i);
    if (const std::optional<double> t = least_fixed_point(at_rate(free_chances, rate))) {
      const double scale = value_and_slope(at_rate(paid_chances, rate), *t).first;
      if (std::isfinite(scale)) {
        bounds.push_back({.scale = 1.01 * scale, .rate = rate});
      }
    }
  }
  return bounds;
}

double tail_at(const TailBound& bound, double credits) { return bound.scale * std::exp(-bound.rate * credits); }

}  // namespace

FeatureDistribution::FeatureDistribution(SpinDistribution triggers, SpinDistribution free)
    : triggers_(std::move(triggers)),
      free_(std::move(free)),
      mean_retrigger_(to_double(free_.mean_of([](const WeightedResult& result) { return result.award; }))),
      tail_bounds_(chernoff_bounds(triggers_, free_)) {
  for (const SpinDistribution* distribution : {&triggers_, &free_}) {
    for (const WeightedResult& result : distribution->results) {
      step_ = std::gcd(step_, result.credits);
    }
  }
  step_ = std::max<std::uint64_t>(step_, 1);
}

TailBound FeatureDistribution::tail_bound(double credits) const {
  return std::ranges::min(tail_bounds_, {},
                          [&](const TailBound& bound) { return std::log(bound.scale) - (bound.rate * credits); });
}

std::optional<Integer> FeatureDistribution::largest_win() const {
  if (retriggers() && free_.results.back().credits > 0) {
    return std::nullopt;
  }
  Integer largest;
  for (const WeightedResult& result : triggers_.results) {
    largest = std::max<Integer>(largest, result.credits + Integer(result.award) * free_.results.back().credits);
  }
  return largest;
}

Exact FeatureDistribution::chance_of_nothing() const {
  const SpinDistribution dry_triggers = winning_nothing(triggers_);
  const SpinDistribution dry_spins = winning_nothing(free_);
  const Fraction dry_and_last =
      dry_spins.mean_of([](const WeightedResult& result) { return result.award == 0 ? 1 : 0; });
  const Fraction dry = dry_spins.mean_of([](const WeightedResult& /*result*/) { return 1; });
  if (dry_triggers.results.empty() || dry_and_last == 0) {
    return Fraction(0);
  }
  if (dry == dry_and_last || dry == 1) {
    Fraction total;
    for (const WeightedResult& result : dry_triggers.results) {
      total += ratio(result.weight, dry_triggers.cycle) *
               ratio(power(dry.get_num(), result.award), power(dry.get_den(), result.award));
    }
    return total;
  }
  const double t = least_fixed_point(at_rate(chances_of(dry_spins), 0)).value_or(1);
  const auto [value, slope] = value_and_slope(at_rate(chances_of(dry_triggers), 0), t);
  return Exact::numeric(value, 1e-14 * (value + (slope / (1 - mean_retrigger_))));
}

std::optional<FeatureMasses> FeatureDistribution::masses_below(std::uint64_t limit) const {
  const Integer reachable = std::min<Integer>(limit, largest_win().value_or(limit) + 1);
  const std::uint64_t count = (reachable.get_ui() + step_ - 1) / step_;
  if (count > max_steps_transformed) {
    return std::nullopt;
  }
  if (std::optional<FeatureMasses> exact =
          retriggers() ? std::nullopt : feature_fractions(triggers_, free_, step_, count)) {
    return exact;
  }
  const std::size_t size = std::bit_ceil(std::max<std::size_t>(count, 2) * 2);
  const auto wrap = static_cast<double>(size * step_);
  return transform_feature(
      triggers_, free_,
      {.step = step_, .count = count, .size = size, .mass_beyond = std::min(1.0, tail_at(tail_bound(wrap), wrap))});
}

std::vector<PointMass> FeatureDistribution::point_masses() const {
  const auto step = static_cast<double>(step_);
  const double reach =
      first_true(step, [&](double credits) { return tail_at(tail_bound(credits), credits) <= negligible_tail; });
  const double steps = std::ceil(1.1 * std::min(reach, static_cast<double>(max_round_win)) / step) + 2;
  const std::size_t size = std::bit_ceil(static_cast<std::size_t>(std::clamp<double>(steps, 4, point_mass_grid)));
  const auto coarseness = static_cast<std::uint64_t>(std::ceil(steps / static_cast<double>(size)));
  const FeatureMasses masses =
      transform_feature(triggers_, free_, {.step = step_ * coarseness, .count = size, .size = size});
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
