#pragma once

#include "analysis/src/logs/outcome_sample.hpp"
#include "analysis/src/logs/value_list.hpp"

namespace longrun {

/// How to read the log as a list, in which every cell is a value. Nothing if it is a table.
std::optional<ListStyle> find_list(const OutcomeSample& sample);

}  // namespace longrun
