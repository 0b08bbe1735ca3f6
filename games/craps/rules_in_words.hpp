#pragma once

#include <string>

#include "games/craps/house_rules.hpp"

namespace longrun::craps {

/// What a player needs to know beside the pays, a sentence to a line.
std::string house_rules_in_words(const HouseRules& house);

/// A line for each kind of bet that the house takes.
std::string wins_in_words(const HouseRules& house);

}  // namespace longrun::craps
