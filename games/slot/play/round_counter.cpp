#include "games/slot/play/round_counter.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

namespace longrun::slot {
namespace {

// Adds a value of each play to each of the amounts, with its sums in registers. Returns the sum of the values.
template <std::size_t count, class ValueOf>
Uint128 add_each(Tally& tally, std::array<TalliedAmount, count> amounts, std::span<const RoundCounter::SolePlay> plays,
                 ValueOf value_of) {
  std::uint64_t* const counts = tally.counts.data();
  Uint128 sum = 0;
  WideSum squares;
  for (const RoundCounter::SolePlay& play : plays) {
    const std::uint64_t value = std::invoke(value_of, play);
    sum += value;
    squares += Uint128{value} * value;
    for (const TalliedAmount& amount : amounts) {
      ++counts[amount.sizes.place_of_size(value)];
    }
  }
  for (const TalliedAmount& amount : amounts) {
    tally.sums[amount.sum] += sum;
    tally.sums[amount.square_sum] += squares;
  }
  return sum;
}

}  // namespace

void RoundCounter::add_special(const RoundResult& result) {
  tally_.sums[feature_sum] += result.plays_feature ? 1U : 0U;
  tally_.sums[layout_.capped_rounds] += result.credits == max_win_ ? 1U : 0U;
  layout_.special_win.add(tally_, result.credits);
  layout_.special_paid.add(tally_, std::min(result.paid_spin.credits, max_win_));
  layout_.special_paid_before_cap.add(tally_, result.paid_spin.credits);

  for (; features_played_ != 0; features_played_ &= features_played_ - 1) {
    const auto feature = static_cast<std::size_t>(std::countr_zero(features_played_));
    const FeatureTally& places = layout_.features[feature];
    const auto [plays, steps, credits] = std::exchange(totals_[feature], {});
    tally_.sums[places.rounds] += 1U;
    places.plays.add(tally_, plays);
    places.steps.add(tally_, steps);
    places.credits.add(tally_, credits);
    tally_.sums[places.plays_by_steps] += Uint128{plays} * steps;
    tally_.sums[places.plays_by_credits] += Uint128{plays} * credits;
  }
  add_jackpots();
}

void RoundCounter::add_carried(const CarriedState& state, Credits credits, std::uint64_t round) {
  layout_.batches.value_or(CycleSums()).add(tally_, state.batch, state.batch_before);
  const Credits whole = credits + state.paid();
  if (whole == credits) {
    return;
  }
  --tally_.counts[buckets_.of(credits)];
  ++tally_.counts[buckets_.of(whole)];
  --tally_.counts[layout_.win.sizes.place_of_size(credits)];
  ++tally_.counts[layout_.win.sizes.place_of_size(whole)];
  tally_.sums[layout_.win.sum] += whole - credits;
  tally_.sums[layout_.win.square_sum] += Uint128{whole - credits} * (whole + credits);
  tally_.largest.offer({.win = whole, .round = round});
  // These put the old win back wherever the paid spin's is worked out from the round's.
  layout_.special_win.add(tally_, whole);
  layout_.special_paid.add(tally_, credits);
  layout_.special_paid_before_cap.add(tally_, credits);
  for (std::size_t place = 0; place < state.pots.size(); ++place) {
    if (const Credits paid = state.pots[place].paid; paid > 0) {
      layout_.jackpots[layout_.growing[place].jackpot].add(tally_, 1);
      layout_.growing[place].credits.add(tally_, paid);
    }
  }
}

void RoundCounter::add_sole_plays(std::size_t feature, std::span<const SolePlay> plays) {
  const auto win_of = [](const SolePlay& play) { return play.paid_credits + play.feature_credits; };
  std::uint64_t hits = 0;
  for (const SolePlay& play : plays) {
    ++tally_.counts[buckets_.of(win_of(play))];
    ++tally_.counts[layout_.paid_tumbles.first + play.paid_tumbles];
    hits += play.paid_credits > 0 ? 1 : 0;
    tally_.largest.offer({.win = win_of(play), .round = play.round});
  }
  const FeatureTally& places = layout_.features[feature];
  tally_.sums[base_hit_sum] += hits;
  tally_.sums[feature_sum] += plays.size();
  tally_.sums[places.rounds] += plays.size();
  places.plays.add(tally_, 1, plays.size());
  add_each(tally_, std::array{layout_.win, layout_.special_win}, plays, win_of);
  add_each(tally_, std::array{layout_.special_paid, layout_.special_paid_before_cap}, plays, &SolePlay::paid_credits);
  tally_.sums[places.plays_by_steps] += add_each(tally_, std::array{places.steps}, plays, &SolePlay::steps);
  tally_.sums[places.plays_by_credits] +=
      add_each(tally_, std::array{places.credits}, plays, &SolePlay::feature_credits);
}

void RoundCounter::add_jackpots() {
  for (; jackpots_won_ != 0; jackpots_won_ &= jackpots_won_ - 1) {
    const auto jackpot = static_cast<std::size_t>(std::countr_zero(jackpots_won_));
    layout_.jackpots[jackpot].add(tally_, std::exchange(jackpot_wins_[jackpot], 0));
  }
}

}  // namespace longrun::slot
