#pragma once

#include "games/craps/house_rules.hpp"
#include "games/audit/auditor.hpp"

namespace longrun::craps {

std::shared_ptr<const Auditor> make_auditor(const HouseRules& house);

}  // namespace longrun::craps
