#pragma once

#include "games/slot/exact/bet_figures.hpp"
#include "longrun/analysis/report.hpp"

namespace longrun::slot {

/// The return of each symbol, in the paid spin and in each feature.
Table symbol_return_table(const Machine& machine, const Bet& bet, const BetFigures& figures);

/// Adds the table of every win, and a note on what it leaves out.
void add_every_win(Findings& findings, const Machine& machine, const WinList& wins);

}  // namespace longrun::slot
