#pragma once

// The first PAR sheets knew only lines, ways and one feature of free spins, and named their figures after those.
// Stored claims and users' programs still go by these names.

#include "games/slot/exact/bet_figures.hpp"
#include "longrun/analysis/report.hpp"

namespace longrun::slot {

/// Adds the figures that have such names. They are before any cap.
void add_aliases(Model& model, const SlotGame& game, const BetFigures& figures);

/// Gives a classic machine's tables of symbols the names and the columns that its sheet has always had.
void rename_tables(Report& sheet, const SlotGame& game);

}  // namespace longrun::slot
