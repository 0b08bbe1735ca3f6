#pragma once

#include <vector>

#include "games/slot/machine/machine.hpp"
#include "longrun/analysis/report.hpp"

namespace longrun::slot {

/// What it takes to work out a bet again: its rules in words, and the pays, lines, strips and weights of each spin.
std::vector<Table> rule_tables(const Machine& machine, const Bet& bet);

}  // namespace longrun::slot
