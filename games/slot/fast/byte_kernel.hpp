#pragma once

#include <memory>
#include <vector>

#include "games/slot/play/slot_game.hpp"

namespace longrun::slot {

/// The kernel for a game whose whole round is one draw below 256 or less.
/// `rounds[draw]` is what the rules make of each draw.
std::unique_ptr<Kernel> make_byte_kernel(const std::vector<SlotRound>& rounds, Isa isa);

}  // namespace longrun::slot
