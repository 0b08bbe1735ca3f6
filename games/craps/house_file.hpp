#pragma once

#include <string>

#include "games/craps/house_rules.hpp"
#include "games/file/game_file.hpp"

namespace longrun::craps {

HouseRules read_house_rules(const GameFile& file);

/// A line for each rule that is not at its default.
std::string canonical_form(const HouseRules& rules);

}  // namespace longrun::craps
