#pragma once

#include "games/slot/exact/solution.hpp"
#include "longrun/analysis/model.hpp"

namespace longrun::slot {

Model make_slot_model(const Solution& solution);

/// Such as "5 to under 10 bets".
std::string bucket_name(std::size_t bucket);

}  // namespace longrun::slot
