#pragma once

#include "games/slot/exact/bet_figures.hpp"
#include "longrun/analysis/report.hpp"

namespace longrun::slot {

/// Adds the return, before any cap, with only the first lines played and the stake in proportion, or a note on why not.
/// Adds nothing for a bet with fewer than two lines.
void add_returns_by_lines(Findings& findings, const Machine& machine, std::size_t bet, const BetFigures& figures);

}  // namespace longrun::slot
