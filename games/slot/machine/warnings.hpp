#pragma once

#include <string>
#include <vector>

#include "games/slot/machine/machine.hpp"

namespace longrun::slot {

/// What is allowed but is probably a typo. `named` holds the names that the rules use.
std::vector<std::string> likely_typos(const Machine& machine, const std::vector<std::string>& named);

/// Warns of features that nothing starts, and of jackpots that nothing gives.
std::vector<std::string> unused_parts(const Machine& machine);

}  // namespace longrun::slot
