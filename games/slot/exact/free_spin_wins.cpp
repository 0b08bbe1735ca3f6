#include "games/slot/exact/free_spin_wins.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "games/slot/exact/feature_fractions.hpp"
#include "games/slot/exact/feature_transform.hpp"

namespace longrun::slot {
namespace {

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

// The mean square of a spin's win when each free spin that it awards adds `worth`.
Fraction mean_square_with(const SpinDistribution& distribution, const Fraction& worth) {
  const Fraction scaled = distribution.mean_of([&](const WeightedResult& result) -> Integer {
    const Integer value = result.credits * worth.get_den() + result.award * worth.get_num();
    return value * value;
  });
  return scaled / (worth.get_den() * worth.get_den());
}

// With no cap. One free spin is worth its own win and that of the free spins it awards, which ties the win to the
// award.
Moments feature_moments(const SpinDistribution& triggers, const SpinDistribution& free) {
  const auto credits = [](const WeightedResult& result) { return result.credits; };
  const auto award = [](const WeightedResult& result) { return result.award; };
  const Fraction not_renewed = 1 - free.mean_of(award);
  const Fraction worth = free.mean_of(credits) / not_renewed;
  const Fraction variance = (mean_square_with(free, worth) - worth * worth) / not_renewed;
  return {triggers.mean_of([](const WeightedResult& /*result*/) { return 1; }),
          Fraction(triggers.mean_of(credits) + triggers.mean_of(award) * worth),
          Fraction(mean_square_with(triggers, worth) + triggers.mean_of(award) * variance)};
}

SpinDistribution rounded_wins(const SpinDistribution& distribution, std::uint64_t step, bool up) {
  std::map<std::pair<std::uint64_t, std::uint32_t>, Integer> weights;
  for (const WeightedResult& result : distribution.results) {
    weights[{rounded_to(result.credits, step, up), result.award}] += result.weight;
  }
  SpinDistribution rounded{.cycle = distribution.cycle};
  for (const auto& [key, weight] : weights) {
    rounded.results.push_back({.credits = key.first, .award = key.second, .weight = weight});
  }
  return rounded;
}

class FreeSpinWins final : public FeatureWins {
 public:
  FreeSpinWins(SpinDistribution triggers, SpinDistribution free)
      : triggers_(std::move(triggers)),
        free_(std::move(free)),
        paid_chances_(chances_of(triggers_)),
        free_chances_(chances_of(free_)),
        mean_retrigger_(to_double(free_.mean_of([](const WeightedResult& result) { return result.award; }))) {
    for (const SpinDistribution* distribution : {&triggers_, &free_}) {
      for (const WeightedResult& result : distribution->results) {
        step_ = std::gcd(step_, result.credits);
      }
    }
    step_ = std::max<std::uint64_t>(step_, 1);
  }

  [[nodiscard]] Moments moments() const override { return feature_moments(triggers_, free_); }

  [[nodiscard]] std::optional<double> exponential_moment(double rate) const override {
    const std::optional<double> t = least_fixed_point(at_rate(free_chances_, rate));
    const double moment = t ? value_and_slope(at_rate(paid_chances_, rate), *t).first : HUGE_VAL;
    return std::isfinite(moment) ? std::optional(moment) : std::nullopt;
  }

  [[nodiscard]] std::uint64_t step() const override { return step_; }
  [[nodiscard]] std::uint64_t largest_part() const override {
    return std::max(triggers_.results.back().credits, free_.results.back().credits);
  }

  [[nodiscard]] std::optional<Integer> largest_win() const override {
    if (retriggers() && free_.results.back().credits > 0) {
      return std::nullopt;
    }
    Integer largest;
    for (const WeightedResult& result : triggers_.results) {
      largest = std::max<Integer>(largest, result.credits + Integer(result.award) * free_.results.back().credits);
    }
    return largest;
  }

  [[nodiscard]] Exact chance_of_nothing() const override {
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

  [[nodiscard]] std::optional<FeatureMasses> fractions(std::size_t count) const override {
    return retriggers() ? std::nullopt : feature_fractions(triggers_, free_, step_, count);
  }

  [[nodiscard]] FeatureMasses transform(const TransformGrid& grid) const override {
    return transform_feature(triggers_, free_, grid);
  }

  [[nodiscard]] std::unique_ptr<FeatureWins> rounded(std::uint64_t step, bool up) const override {
    return make_free_spin_wins(rounded_wins(triggers_, step, up), rounded_wins(free_, step, up));
  }

 private:
  [[nodiscard]] bool retriggers() const { return mean_retrigger_ > 0; }

  SpinDistribution triggers_;
  SpinDistribution free_;
  std::vector<SpinChance> paid_chances_;
  std::vector<SpinChance> free_chances_;
  std::uint64_t step_ = 0;
  double mean_retrigger_;
};

}  // namespace

std::unique_ptr<FeatureWins> make_free_spin_wins(SpinDistribution triggers, SpinDistribution free) {
  return std::make_unique<FreeSpinWins>(std::move(triggers), std::move(free));
}

}  // namespace longrun::slot
