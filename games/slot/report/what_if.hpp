#pragma once

#include "games/slot/exact/bet_figures.hpp"
#include "longrun/analysis/report.hpp"

namespace longrun::slot {

// The return, before any cap, of games that differ a little from this one. Each adds a table, or a note on why not.

/// With only the first lines played, and the stake in proportion. Adds nothing for a bet with fewer than two lines.
void add_returns_by_lines(Findings& findings, const Machine& machine, std::size_t bet, const BetFigures& figures);

/// With one more of each symbol on each reel.
void add_symbol_effects(Findings& findings, const Machine& machine, std::size_t bet, SolveOptions options);

}  // namespace longrun::slot
