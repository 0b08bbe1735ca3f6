#pragma once

#include <string>

#include "longrun/games/ruleset.hpp"

namespace longrun {

/// How to play the game and what it pays, in lines for a player.
std::string rules_text(const Ruleset& rules);

}  // namespace longrun
