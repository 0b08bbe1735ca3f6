#pragma once

#include "games/slot/exact/solution.hpp"
#include "longrun/analysis/report.hpp"

namespace longrun::slot {

Table symbol_table(const Machine& machine, const std::vector<Strip>& strips, const std::string& key,
                   const std::string& title);
Table distribution_table(const std::vector<Exact>& buckets);

/// For a classic machine: the symbol counts, the paying combinations and the distribution of a round's win.
std::vector<Table> par_sheet_tables(const Solution& solution);

}  // namespace longrun::slot
