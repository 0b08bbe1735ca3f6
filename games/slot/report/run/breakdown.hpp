#pragma once

#include "games/slot/exact/bet_figures.hpp"
#include "longrun/analysis/simulation.hpp"

namespace longrun::slot {

/// Makes a slot's experiment report each source of return and each paying combination, observed beside exact.
Experiment with_breakdown(Experiment experiment, const SlotGame& game, const BetFigures& figures);

}  // namespace longrun::slot
