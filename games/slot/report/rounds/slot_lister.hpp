#pragma once

#include <memory>

#include "games/rows/round_lister.hpp"
#include "games/slot/play/slot_game.hpp"

namespace longrun::slot {

std::shared_ptr<const RoundLister> make_lister(std::shared_ptr<const SlotGame> game);

}  // namespace longrun::slot
