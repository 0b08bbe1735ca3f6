#pragma once

#include "games/slot/exact/solution.hpp"
#include "longrun/analysis/report.hpp"

namespace longrun::slot {

/// The symbol counts, the paying combinations and the distribution of a round's win.
std::vector<Table> par_sheet_tables(const Solution& solution);

}  // namespace longrun::slot
