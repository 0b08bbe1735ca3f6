#pragma once

#include <optional>
#include <vector>

#include "games/slot/exact/spin_distribution.hpp"
#include "longrun/analysis/model.hpp"

namespace longrun::slot {

/// The distribution of a whole round's win, in credits, free spins and cap included.
struct RoundLaw {
  Exact mean;
  Exact variance;
  Exact chance_of_nothing;
  Exact chance_of_max_win;
  /// For each bucket of slot_game.hpp. Empty if the wins come in too many sizes.
  std::vector<Exact> buckets;
  /// In bets.
  Law law;
};

/// `free` is empty for a game without free spins.
RoundLaw solve_round(const Machine& machine, const SpinLaw& paid, const SpinLaw& free);

}  // namespace longrun::slot
