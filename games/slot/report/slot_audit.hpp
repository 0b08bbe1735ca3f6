#pragma once

#include "games/audit/auditor.hpp"
#include "games/slot/play/slot_game.hpp"

namespace longrun::slot {

std::shared_ptr<const Auditor> make_auditor(const SlotGame& game);

}  // namespace longrun::slot
