#pragma once

#include <string>

#include "games/slot/machine/machine.hpp"

namespace longrun::slot {

/// The stake, the pays and the features of one bet, in lines for a player.
std::string rules_in_words(const Machine& machine, const Bet& bet);

}  // namespace longrun::slot
