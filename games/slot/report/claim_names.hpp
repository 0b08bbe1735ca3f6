#pragma once

// One key can turn a classic machine into another. Its claims must survive that, so each kind of machine also has the
// figures that the other's report names. They have no labels.

#include <vector>

#include "games/slot/exact/bet_figures.hpp"
#include "games/slot/exact/solution.hpp"

namespace longrun::slot {

/// The figures of a classic machine, whose model this is, by the names that other machines use.
std::vector<Metric> figures_by_modern_names(const Solution& solution, const Model& model);

/// The figures of a bet of any other machine by the classic names. As in a classic report, the parts of the return and
/// the figures of the free spins are before any cap.
std::vector<Metric> figures_by_classic_names(const SlotGame& game, const BetFigures& figures);

}  // namespace longrun::slot
