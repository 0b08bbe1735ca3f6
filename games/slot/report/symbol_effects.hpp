#pragma once

#include "games/slot/exact/bet_figures.hpp"
#include "longrun/analysis/report.hpp"

namespace longrun::slot {

/// Adds what one more of each symbol on each reel does to the return before any cap, or a note on why not.
void add_symbol_effects(Findings& findings, const Machine& machine, std::size_t bet, SolveOptions options);

}  // namespace longrun::slot
