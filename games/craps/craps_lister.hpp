#pragma once

#include <memory>

#include "games/craps/round_rules.hpp"
#include "games/rows/round_lister.hpp"

namespace longrun::craps {

std::shared_ptr<const RoundLister> make_lister(const RoundRules& rules);

}  // namespace longrun::craps
