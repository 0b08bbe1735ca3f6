#pragma once

#include <optional>
#include <vector>

#include "games/slot/exact/bet_figures.hpp"
#include "games/slot/exact/features/feature_wins.hpp"
#include "longrun/analysis/model.hpp"

namespace longrun::slot {

/// The distribution of a whole round's win, in credits, features and cap included.
struct RoundDistribution {
  Exact mean;
  Exact variance;
  Exact chance_of_nothing;
  Exact chance_of_max_win;
  /// There is one for each bucket of slot_game.hpp, or none if the wins come in too many sizes.
  std::vector<Exact> buckets;
  Distribution distribution;
  WinList wins;
};

/// `settled` has the capped wins of the rounds that play no feature, and `wins` is null if there are no others.
RoundDistribution solve_round(const Machine& machine, const Chances<Credits>& settled, const FeatureWins* wins,
                              bool lists_wins);

}  // namespace longrun::slot
