#include "games/slot/report/run/bet_samples.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/stats/measures.hpp"

namespace longrun::slot {
namespace {

bool has_jackpot(const Feature& feature, std::size_t jackpot) {
  return std::ranges::any_of(feature.prizes(), [&](const Prize& prize) { return prize.jackpot == jackpot; });
}

Ceiling of_count(Ceiling ceiling) {
  ceiling.is_of_count = true;
  return ceiling;
}

Sample count_sample(const TalliedAmount& amount, const Tally& tally, double largest_increment = 1) {
  const AmountTotals totals(amount, tally);
  return totals.sample(tally.rounds, 1, of_count(ceiling_of(totals, HUGE_VAL, {.named = largest_increment})));
}

// One rare award can add many steps at once.
double largest_award(const Machine& machine, std::size_t feature) {
  std::uint64_t largest = 1;
  for (const Mode* mode : machine.modes()) {
    for (const Trigger& trigger : mode->triggers.list) {
      largest = trigger.feature == feature ? std::max(largest, std::ranges::max(trigger.awards)) : largest;
    }
  }
  for (const Feature& giver : machine.features) {
    for (const Prize& prize : giver.prizes()) {
      const bool is_own = prize.award && prize.award->feature == feature;
      largest = is_own ? std::max<std::uint64_t>(largest, prize.award->count) : largest;
    }
  }
  return static_cast<double>(largest);
}

}  // namespace

BetSamples::BetSamples(const SlotGame& game, const BetFigures& figures)
    : game_(game),
      unit_(ratio(1, game.bet().cost)),
      features_(game.machine().reachable_features(game.bet())),
      paid_bound_(game.bet().bought ? 0 : largest_spin_win(game.bet().paid_spin).get_d()) {
  const Machine& machine = game.machine();
  for (const std::size_t feature : features_) {
    const std::vector<FeatureFigures>& known = figures.uncapped.features;
    if (feature >= known.size() || known[feature].plays.value_or(Exact(1)).value > 0) {
      possible_features_.push_back(feature);
    }
  }
  for (std::size_t jackpot = 0; jackpot < machine.jackpots.size(); ++jackpot) {
    if (machine.jackpots[jackpot].must_hit_by || std::ranges::any_of(features_, [&](std::size_t place) {
          return has_jackpot(machine.features[place], jackpot);
        })) {
      jackpots_.push_back(jackpot);
    }
  }
}

std::vector<std::size_t> BetSamples::rare_features(const Tally& tally) const {
  std::vector<std::size_t> rare = possible_features_;
  std::erase_if(rare, [&](std::size_t feature) {
    const std::size_t rounds = game_.tallies_parts() ? game_.layout().features[feature].rounds : feature_sum;
    return to_integer(tally.sums.at(rounds)) >= min_values_for_ceiling;
  });
  return rare;
}

Ceiling BetSamples::capped_ceiling(const AmountTotals& totals, double bound, UnseenSize unseen) const {
  if (const std::optional<double> cap = useful_cap(game_.machine())) {
    return {.value = std::min(bound, *cap)};
  }
  return ceiling_of(totals, bound, unseen);
}

Ceiling BetSamples::feature_ceiling(std::size_t feature, const AmountTotals& totals) const {
  const UnseenSize unseen = unseen_win(game_.machine().features[feature]);
  return capped_ceiling(totals, unseen.named > 0 ? HUGE_VAL : 0, unseen);
}

Sample BetSamples::win(const Tally& tally) const {
  UnseenSize unseen = game_.bet().bought ? UnseenSize() : unseen_win(game_.bet().paid_spin);
  for (const std::size_t feature : possible_features_) {
    unseen = unseen | unseen_win(game_.machine().features[feature]);
  }
  // A tally without parts has no histogram, so the largest win stands for the tail. Its game has no multiplier symbol.
  if (!game_.tallies_parts()) {
    const std::optional<double> cap = useful_cap(game_.machine());
    const double wins = to_integer(tally.sums.at(possible_features_.empty() ? base_hit_sum : feature_sum)).get_d();
    const auto largest = static_cast<double>(tally.largest.win);
    return win_sample({.sum = win_sum, .square_sum = win_square_sum, .unit = unit_}, tally,
                      cap ? Ceiling{.value = *cap} : assumed_ceiling(wins, largest, unseen.least_ceiling(largest, 0)));
  }
  const AmountTotals totals(game_.layout().win, tally);
  Ceiling ceiling = capped_ceiling(totals, features_.empty() ? paid_bound_ : HUGE_VAL, unseen);
  if (ceiling.is_assumed && !rare_features(tally).empty()) {
    ceiling.value = HUGE_VAL;
  }
  for (const GrowingJackpot& jackpot : game_.growing()) {
    const auto largest = static_cast<double>(jackpot.size_after(jackpot.most_rounds()));
    ceiling.value += largest;
    ceiling.proven += largest;
  }
  return totals.sample(tally.rounds, unit_, ceiling);
}

Sample BetSamples::paid_win(const Tally& tally) const {
  const TallyLayout& layout = game_.layout();
  const AmountTotals totals =
      AmountTotals(layout.win, tally).replacing({layout.special_win, tally}, {layout.special_paid, tally});
  return totals.sample(tally.rounds, unit_, capped_ceiling(totals, paid_bound_, unseen_win(game_.bet().paid_spin)));
}

Sample BetSamples::paid_win_before_cap(const Tally& tally) const {
  const TallyLayout& layout = game_.layout();
  const AmountTotals totals =
      AmountTotals(layout.win, tally).replacing({layout.special_win, tally}, {layout.special_paid_before_cap, tally});
  return totals.sample(tally.rounds, unit_, ceiling_of(totals, paid_bound_, unseen_win(game_.bet().paid_spin)));
}

Sample BetSamples::feature_win(std::size_t feature, const Tally& tally) const {
  const AmountTotals totals(game_.layout().features[feature].credits, tally);
  return totals.sample(tally.rounds, unit_, feature_ceiling(feature, totals));
}

Sample BetSamples::feature_plays(std::size_t feature, const Tally& tally) const {
  return count_sample(game_.layout().features[feature].plays, tally);
}

Sample BetSamples::feature_steps(std::size_t feature, const Tally& tally) const {
  return count_sample(game_.layout().features[feature].steps, tally, largest_award(game_.machine(), feature));
}

Sample BetSamples::growing_win(std::size_t growing, const Tally& tally) const {
  const GrowingJackpot& jackpot = game_.growing()[growing];
  return AmountTotals(game_.layout().growing[growing].credits, tally)
      .sample(tally.rounds, unit_, {.value = static_cast<double>(jackpot.size_after(jackpot.most_rounds()))});
}

// Once its features have been played often, it is seen how many times one round can win a jackpot, however rare it is.
Sample BetSamples::jackpot_wins(std::size_t jackpot, const Tally& tally) const {
  const bool is_early = std::ranges::any_of(rare_features(tally), [&](std::size_t feature) {
    return has_jackpot(game_.machine().features[feature], jackpot);
  });
  const AmountTotals totals(game_.layout().jackpots[jackpot], tally);
  return totals.sample(tally.rounds, 1,
                       {.value = is_early ? HUGE_VAL : totals.largest() + 1, .is_assumed = true, .is_of_count = true});
}

Sample BetSamples::win_of_play(std::size_t feature, const Tally& tally) const {
  const FeatureTally& places = game_.layout().features[feature];
  const AmountTotals totals(places.credits, tally);
  return totals.sample_by_play({places.plays, tally}, tally.sums.at(places.plays_by_credits),
                               ratio(1, game_.machine().bet), feature_ceiling(feature, totals));
}

Sample BetSamples::length_of_play(std::size_t feature, const Tally& tally) const {
  const FeatureTally& places = game_.layout().features[feature];
  const AmountTotals totals(places.steps, tally);
  return totals.sample_by_play({places.plays, tally}, tally.sums.at(places.plays_by_steps), 1,
                               of_count(ceiling_of(totals, HUGE_VAL, {.named = 1})));
}

Sample tumble_sample(const TumbleCounts& lengths, const Tally& tally) {
  Sample sample;
  SampleTail tail;
  Fraction squares;
  for (std::size_t length = 0; length < lengths.size; ++length) {
    const std::uint64_t spins = tally.counts.at(lengths.first + length);
    sample.rounds += spins;
    if (spins > 0 && length > 0) {
      sample.sum += to_integer(spins) * length;
      squares += to_integer(spins) * length * length;
      tail.sizes.push_back({.size = static_cast<double>(length), .count = static_cast<double>(spins)});
    }
  }
  tail.ceiling = of_count(assumed_ceiling(tail.power_sum(0), tail.sizes.empty() ? 0 : tail.sizes.back().size, 1));
  sample.square_sum = squares;
  sample.tail = tail;
  return sample;
}

}  // namespace longrun::slot
