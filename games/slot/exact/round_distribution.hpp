#pragma once

#include <optional>
#include <vector>

#include "games/slot/exact/spin_distribution.hpp"
#include "longrun/analysis/model.hpp"

namespace longrun::slot {

/// The distribution of a whole round's win, in credits, free spins and cap included.
struct RoundDistribution {
  Exact mean;
  Exact variance;
  Exact chance_of_nothing;
  Exact chance_of_max_win;
  /// For each bucket of slot_game.hpp. Empty if the wins come in too many sizes.
  std::vector<Exact> buckets;
  /// In bets.
  Distribution distribution;
};

/// `free` is empty for a game without free spins.
RoundDistribution solve_round(const Machine& machine, const SpinDistribution& paid, const SpinDistribution& free);

}  // namespace longrun::slot
