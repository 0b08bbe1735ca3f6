#pragma once

#include <optional>
#include <vector>

#include "games/slot/exact/feature_wins.hpp"
#include "games/slot/exact/spin_distribution.hpp"
#include "games/slot/exact/win_list.hpp"
#include "longrun/analysis/model.hpp"

namespace longrun::slot {

/// The distribution of a whole round's win, in credits, features and cap included.
struct RoundDistribution {
  Exact mean;
  Exact variance;
  Exact chance_of_nothing;
  Exact chance_of_max_win;
  /// For each bucket of slot_game.hpp. Empty if the wins come in too many sizes.
  std::vector<Exact> buckets;
  Distribution distribution;
  WinList wins;
};

/// `settled` has the capped wins of the rounds that play no feature, and `wins` is null if there are no others. The
/// distribution counts in `unit`.
RoundDistribution solve_round(const Machine& machine, const SpinDistribution& settled, const FeatureWins* wins,
                              Credits unit, bool lists_wins);

/// Of a classic machine, with the distribution in bets. `free` is empty for a game without free spins.
RoundDistribution solve_round(const Machine& machine, const SpinDistribution& paid, const SpinDistribution& free,
                              bool lists_wins);

}  // namespace longrun::slot
