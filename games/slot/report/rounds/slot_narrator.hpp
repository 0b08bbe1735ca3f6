#pragma once

#include "games/play/narration.hpp"
#include "games/slot/play/slot_game.hpp"

namespace longrun::slot {

std::unique_ptr<Narrator> make_narrator(std::shared_ptr<const SlotGame> game);

}  // namespace longrun::slot
