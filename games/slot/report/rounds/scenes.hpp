#pragma once

#include "games/play/narration.hpp"
#include "games/slot/events/events.hpp"
#include "games/slot/play/slot_game.hpp"

namespace longrun::slot {

/// A round's events as scenes for people, each with its window, its words and its totals.
RoundTrace scenes_of(const RoundEvents& round, const SlotGame& game, const MachineWords& wording);

}  // namespace longrun::slot
