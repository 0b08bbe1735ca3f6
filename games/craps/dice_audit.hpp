#pragma once

#include "games/audit/auditor.hpp"
#include "games/craps/house_rules.hpp"

namespace longrun::craps {

std::shared_ptr<const Auditor> make_auditor(const HouseRules& house);

}  // namespace longrun::craps
