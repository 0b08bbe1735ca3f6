#pragma once

#include "games/slot/exact/bet_figures.hpp"
#include "longrun/analysis/simulation.hpp"

namespace longrun::slot {

/// The exact report on one bet, whose experiment has the model of these figures.
Report bet_par_sheet(Experiment experiment, const SlotGame& game, const BetFigures& figures, double confidence);

/// Adds a part for the base game, whose sheet the report is, and one for each of the others' sheets.
void add_bet_parts(Report& report, std::vector<Report> others);

}  // namespace longrun::slot
