#pragma once

#include "games/slot/exact/bet_figures.hpp"
#include "longrun/games/ruleset.hpp"

namespace longrun::slot {

SolveOptions solve_options_of(const ExactRequest& request);

/// Adds the tables that only the chosen bet has, and puts its main figures first.
void complete_par_sheet(Report& report, const SlotGame& game, const BetFigures& figures, const ExactRequest& request);

}  // namespace longrun::slot
