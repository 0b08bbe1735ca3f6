#include "games/slot/exact/round_distribution.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>

#include "analysis/exact/exact_arithmetic.hpp"
#include "games/slot/exact/features/win_ranges.hpp"
#include "games/slot/play/slot_game.hpp"

namespace longrun::slot {
namespace {

Moments operator+(const Moments& a, const Moments& b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2]}; }

Exact whole(std::uint64_t value) { return Fraction(value); }

Moments moments_below(const FeatureMasses& masses, std::uint64_t limit) {
  const std::size_t count = std::min<std::size_t>((limit + masses.step - 1) / masses.step,
                                                  masses.weights.size() + masses.probabilities.size());
  if (!masses.weights.empty()) {
    std::array<Integer, 3> sums;
    for (std::size_t i = 0; i < count; ++i) {
      const Integer credits = masses.weights[i] * (i * masses.step);
      sums[0] += masses.weights[i];
      sums[1] += credits;
      sums[2] += credits * (i * masses.step);
    }
    return {ratio(sums[0], masses.denominator), ratio(sums[1], masses.denominator), ratio(sums[2], masses.denominator)};
  }
  // From the top down, so that the small terms are not lost.
  std::array<double, 3> sums{};
  for (std::size_t i = count; i-- > 0;) {
    const auto credits = static_cast<double>(i * masses.step);
    const double mass = masses.probabilities[i];
    sums = {sums[0] + mass, sums[1] + (mass * credits), sums[2] + (mass * credits * credits)};
  }
  const auto top = static_cast<double>(limit);
  const double bound = masses.error_bound;
  return {Exact::numeric(sums[0], bound), Exact::numeric(sums[1], bound * top),
          Exact::numeric(sums[2], bound * top * top)};
}

// What lies between 0 and `most`.
Exact at_most(double most) { return Exact::numeric(most / 2, std::max(most / 2, 1e-300)); }

Exact between(const Exact& low, const Exact& high) {
  const double least = low.value - low.error_bound;
  const double most = high.value + high.error_bound;
  return Exact::numeric((least + most) / 2, (std::abs(most - least) / 2) + (1e-15 * std::abs(most)));
}

Exact tighter(const Exact& a, const Exact& b) { return a.error_bound <= b.error_bound ? a : b; }

// Gives the moments of min(win, cap), from the masses below the cap. `chance` is that of any win at all.
Moments capped_moments(const Exact& chance, const Moments& below, std::uint64_t cap) {
  const Exact reached = chance - below[0];
  return {chance, below[1] + (reached * whole(cap)), below[2] + (reached * whole(cap) * whole(cap))};
}

// The same features with each spin's win rounded, down or up, to a grid that is coarse enough to reach the cap.
struct RoundedFeature {
  Moments uncapped;
  Moments capped;
  Exact chance_of_cap;
};

RoundedFeature round_feature(const FeatureWins& exact_wins, std::uint64_t cap, bool up) {
  const std::uint64_t steps_to_cap = std::min<std::uint64_t>(1U << 19U, exact_wins.transform_limit() / 2);
  const FeatureWins wins = exact_wins.rounded((cap + steps_to_cap - 1) / steps_to_cap, up);
  const Moments& uncapped = wins.moments();
  const std::optional<FeatureMasses> masses = wins.masses_below(cap);
  if (!masses) {
    return {.uncapped = uncapped, .capped = uncapped, .chance_of_cap = Fraction(0)};  // Every win was rounded to 0.
  }
  const Moments below = moments_below(*masses, cap);
  return {.uncapped = uncapped,
          .capped = capped_moments(uncapped[0], below, cap),
          .chance_of_cap = not_negative(uncapped[0] - below[0])};
}

// The rounds that reach a feature.
class FeatureRounds {
 public:
  FeatureRounds(const Machine& machine, const FeatureWins& wins)
      : cap_(machine.max_win), largest_(wins.largest_win()), wins_(wins), uncapped_(wins.moments()) {
    cap_is_reached_ = machine.is_capped() && (!largest_ || *largest_ >= cap_);
    if (cap_is_reached_) {
      masses_ = wins_.masses_below(cap_);
      masses_reach_cap_ = masses_.has_value();
    }
    constexpr double negligible_share = 1e-9;
    if (cap_is_reached_ && !masses_ &&
        moments_from_tail_bound()[1].error_bound > negligible_share * uncapped_[1].value) {
      rounded_ = {round_feature(wins, cap_, false), round_feature(wins, cap_, true)};
    }
    if (!masses_) {
      masses_end_ = std::min(cap_, bucket_edges.back() * machine.bet);
      masses_ = wins_.masses_below(masses_end_);
    }
  }

  [[nodiscard]] bool has_masses() const { return masses_.has_value(); }

  /// False if the rules allow none of these rounds a win from `start`, which is above 0, to under `end`.
  [[nodiscard]] bool may_win_between(std::uint64_t start, std::uint64_t end) const {
    if (cap_is_reached_ && start <= cap_ && cap_ < end) {
      return true;
    }
    const std::uint64_t step = wins_.step();
    const std::uint64_t least = (start + step - 1) / step * step;
    const auto overlaps = [&](const WinRange& range) {
      return range.most >= static_cast<double>(least) && range.least < static_cast<double>(end);
    };
    return least < end && (!largest_ || *largest_ >= least) && std::ranges::any_of(ranges_, overlaps);
  }

  /// `limit` is at most the last bucket's edge.
  [[nodiscard]] Exact chance_below(std::uint64_t limit) const {
    return limit > cap_ || !masses_ ? uncapped_[0] : moments_below(*masses_, limit)[0];
  }

  /// It needs the masses, which end at the cap or else at the last bucket's edge.
  [[nodiscard]] WinList win_list() const {
    const FeatureMasses masses = masses_.value_or(FeatureMasses());
    WinList list{.unlisted_chance = masses.error_bound};
    for (std::size_t i = 0; i < masses.weights.size(); ++i) {
      if (masses.weights[i] > 0) {
        list.chances.emplace(i * masses.step, ratio(masses.weights[i], masses.denominator));
      }
    }
    for (std::size_t i = 0; i < masses.probabilities.size(); ++i) {
      if (masses.probabilities[i] > masses.error_bound) {
        list.chances.emplace(i * masses.step, Exact::numeric(masses.probabilities[i], masses.error_bound));
      }
    }
    if (!largest_ || *largest_ >= masses_end_) {
      list.chances.emplace(masses_end_, not_negative(uncapped_[0] - moments_below(masses, masses_end_)[0]));
      list.pooled_from = masses_end_ < cap_ ? std::optional(masses_end_) : std::nullopt;
    }
    return list;
  }

  [[nodiscard]] Exact chance_of_cap() const {
    if (!cap_is_reached_) {
      return Fraction(0);
    }
    if (rounded_) {
      return tighter(between(rounded_->front().chance_of_cap, rounded_->back().chance_of_cap), at_most(tail_at_cap()));
    }
    return masses_ && masses_reach_cap_ ? not_negative(uncapped_[0] - moments_below(*masses_, cap_)[0])
                                        : at_most(tail_at_cap());
  }

  [[nodiscard]] Moments moments() const {
    if (!cap_is_reached_) {
      return uncapped_;
    }
    Moments bounded = moments_from_tail_bound();
    // Both what the cap leaves and what it cuts grow with the win, so each lies between those of the rounded games.
    for (std::size_t i = 1; rounded_ && i < bounded.size(); ++i) {
      const auto& [down, up] = *rounded_;
      const Exact cut = between(down.uncapped[i] - down.capped[i], up.uncapped[i] - up.capped[i]);
      bounded[i] = tighter(bounded[i], tighter(uncapped_[i] - cut, between(down.capped[i], up.capped[i])));
    }
    if (!masses_ || !masses_reach_cap_) {
      return bounded;
    }
    const Moments summed = capped_moments(uncapped_[0], moments_below(*masses_, cap_), cap_);
    return summed[1].error_bound <= bounded[1].error_bound ? summed : bounded;
  }

 private:
  [[nodiscard]] double tail_at_cap() const {
    const TailBound bound = wins_.tail_bound(static_cast<double>(cap_));
    return bound.scale * std::exp(-bound.rate * static_cast<double>(cap_));
  }

  // What a far cap cuts is at most the integral of the tail bound beyond it.
  [[nodiscard]] Moments moments_from_tail_bound() const {
    const auto cap = static_cast<double>(cap_);
    const double length = 1 / wins_.tail_bound(cap).rate;
    const double cut = std::min(tail_at_cap() * length, uncapped_[2].value / (4 * cap));
    const double square_cut = std::min(2 * tail_at_cap() * length * (cap + length), uncapped_[2].value);
    return {uncapped_[0], uncapped_[1] - at_most(cut), uncapped_[2] - at_most(square_cut)};
  }

  std::uint64_t cap_;
  std::optional<Integer> largest_;
  const FeatureWins& wins_;
  std::vector<WinRange> ranges_ = feature_win_ranges(wins_.graph());
  Moments uncapped_;
  std::optional<FeatureMasses> masses_;
  std::uint64_t masses_end_ = cap_;
  // Rounded down and up, where the wins below the cap come in too many sizes.
  std::optional<std::array<RoundedFeature, 2>> rounded_;
  bool cap_is_reached_ = false;
  bool masses_reach_cap_ = false;
};

Exact chance_below(const Chances<Credits>& wins, std::uint64_t limit) {
  return wins.mean_of([&](Credits credits) { return credits < limit; });
}

std::vector<Exact> bucket_chances(const Machine& machine, const Chances<Credits>& settled,
                                  const std::optional<FeatureRounds>& features, const Exact& nothing) {
  std::vector<Exact> buckets{nothing};
  Exact so_far = nothing;
  for (std::size_t i = 0; i <= bucket_edges.size(); ++i) {
    const std::uint64_t start = i == 0 ? 1 : bucket_edges[i - 1] * machine.bet;
    const std::uint64_t end = i < bucket_edges.size() ? bucket_edges[i] * machine.bet : UINT64_MAX;
    const Exact below = chance_below(settled, end) + (features ? features->chance_below(end) : Exact(0));
    // A difference of two computed chances cannot tell a win that never happens from one that is very rare.
    const bool is_possible = start < end && start <= machine.max_win &&
                             (settled.weights.lower_bound(start) != settled.weights.lower_bound(end) ||
                              (features && features->may_win_between(start, end)));
    buckets.push_back(is_possible ? not_negative(below - so_far) : Exact(0));
    so_far = below;
  }
  return buckets;
}

WinList win_list(const Chances<Credits>& settled, const std::optional<FeatureRounds>& features) {
  WinList list = features ? features->win_list() : WinList();
  for (const auto& [won, weight] : settled.weights) {
    const Credits credits = std::min(won, list.pooled_from.value_or(won));
    Exact& chance = list.chances.try_emplace(credits, Exact(0)).first->second;
    chance = chance + ratio(weight, settled.total);
  }
  return list;
}

Distribution distribution_of(const Machine& machine, const Chances<Credits>& settled, const FeatureWins* features) {
  std::map<double, double> masses;
  std::uint64_t step = features != nullptr ? std::gcd(features->step(), machine.is_capped() ? machine.max_win : 0) : 0;
  for (const auto& [won, weight] : settled.weights) {
    masses[static_cast<double>(won)] += to_double(ratio(weight, settled.total));
    step = std::gcd(step, won);
  }
  for (const PointMass& point_mass : features != nullptr ? features->point_masses() : std::vector<PointMass>()) {
    masses[std::min(point_mass.value, static_cast<double>(machine.max_win))] += point_mass.probability;
  }

  Distribution distribution{.step = static_cast<double>(step)};
  for (const auto& [credits, probability] : masses) {
    distribution.point_masses.push_back({.value = credits, .probability = probability});
  }
  return distribution;
}

}  // namespace

RoundDistribution solve_round(const Machine& machine, const Chances<Credits>& settled, const FeatureWins* wins,
                              bool lists_wins) {
  std::optional<FeatureRounds> features;
  Moments moments{settled.sum(), settled.mean(), settled.mean_square()};
  RoundDistribution round{.chance_of_nothing = chance_below(settled, 1),
                          .chance_of_max_win = moments[0] - chance_below(settled, machine.max_win)};
  if (wins != nullptr) {
    features.emplace(machine, *wins);
    moments = moments + features->moments();
    round.chance_of_nothing = round.chance_of_nothing + wins->chance_of_nothing();
    round.chance_of_max_win = round.chance_of_max_win + features->chance_of_cap();
  }
  round.mean = moments[1];
  round.variance = not_negative(moments[2] - (moments[1] * moments[1]));
  if (!features || features->has_masses()) {
    round.buckets = bucket_chances(machine, settled, features, round.chance_of_nothing);
    round.wins = lists_wins ? win_list(settled, features) : WinList();
  }
  round.distribution = distribution_of(machine, settled, wins);
  return round;
}

}  // namespace longrun::slot
