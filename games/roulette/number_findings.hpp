#pragma once

#include "games/roulette/roulette_wheel.hpp"
#include "longrun/analysis/report.hpp"

namespace longrun::roulette {

/// It adds the table `deviant_numbers`, whether any number would pay to bet on, and whether the zeros point
/// to a spreadsheet's mistake or to another wheel.
void add_number_findings(Findings& findings, const Wheel& wheel, const std::vector<std::uint64_t>& counts,
                         double confidence);

}  // namespace longrun::roulette
