#pragma once

#include <vector>

#include "longrun/analysis/report.hpp"

namespace longrun {

/// The JSON report as tables: a summary, and then one for each section, in which the parts' rows follow the report's.
std::vector<Table> report_sheets(const Report& report);

}  // namespace longrun
