#pragma once

#include "analysis/audit/logs/outcome_sample.hpp"
#include "analysis/audit/logs/value_list.hpp"

namespace longrun {

/// How to read the log as a list, in which every cell is a value. Nothing if it is a table.
std::optional<ListStyle> find_list(const OutcomeSample& sample);

}  // namespace longrun
