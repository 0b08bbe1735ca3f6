#pragma once

#include "games/slot/exact/solution.hpp"

namespace longrun::slot {

/// A warning for each rule that can never win.
std::vector<std::string> idle_rule_warnings(const Solution& solution);

}  // namespace longrun::slot
