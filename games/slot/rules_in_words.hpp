#pragma once

#include <string>

#include "games/slot/machine.hpp"

namespace longrun::slot {

/// The stake, the pays and the features, in lines for a player.
std::string rules_in_words(const Machine& machine);

}  // namespace longrun::slot
