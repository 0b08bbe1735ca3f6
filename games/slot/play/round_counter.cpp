#include "games/slot/play/round_counter.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace longrun::slot {

void RoundCounter::add_special(const RoundResult& result) {
  tally_.sums[counter_sum(feature_counter)] += result.plays_feature ? 1U : 0U;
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
  for (; jackpots_won_ != 0; jackpots_won_ &= jackpots_won_ - 1) {
    const auto jackpot = static_cast<std::size_t>(std::countr_zero(jackpots_won_));
    layout_.jackpots[jackpot].add(tally_, std::exchange(jackpot_wins_[jackpot], 0));
  }
}

}  // namespace longrun::slot
