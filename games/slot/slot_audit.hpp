#pragma once

#include "games/slot/slot_game.hpp"
#include "games/audit/auditor.hpp"

namespace longrun::slot {

std::shared_ptr<const Auditor> make_auditor(const SlotGame& game);

}  // namespace longrun::slot
