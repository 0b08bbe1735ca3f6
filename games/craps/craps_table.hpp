#pragma once

#include <memory>

#include "games/craps/house_rules.hpp"

namespace longrun::craps {

/// A come or don't come bet keeps its name when it travels, and its point becomes the stake's `progress`.
std::shared_ptr<const BettingTable> make_table(const HouseRules& rules);

}  // namespace longrun::craps
