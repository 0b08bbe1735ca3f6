#pragma once

#include <string>

#include "games/craps/house_rules.hpp"

namespace longrun::craps {

/// What a player needs to know beside the pays: the pass line, what wins each kind of bet, and the house's rules.
std::string rules_in_words(const HouseRules& house);

}  // namespace longrun::craps
