#pragma once

#include <memory>

#include "games/slot/slot_game.hpp"

namespace longrun::slot {

/// How a block's streams become this machine's stops.
std::unique_ptr<Draws> make_slot_draws(const Machine& machine, Block block);

/// The fastest kernel that can play this game.
std::unique_ptr<Kernel> make_slot_kernel(const SlotGame& game, Isa isa);

}  // namespace longrun::slot
