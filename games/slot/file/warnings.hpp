#pragma once

#include <string>
#include <vector>

#include "games/slot/machine.hpp"

namespace longrun::slot {

/// What is allowed but is probably a typo. `named` holds the names that the rules use.
std::vector<std::string> likely_typos(const Machine& machine, const std::vector<std::string>& named);

}  // namespace longrun::slot
