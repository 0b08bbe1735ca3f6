#pragma once

#include <memory>

#include "games/slot/slot_game.hpp"

namespace longrun::slot {

/// How a block's streams become this machine's stops.
std::unique_ptr<Draws> make_slot_draws(const Machine& machine, Block block);

/// Builds the tables of the fastest kernel that can play this game, which must outlive the result.
KernelMaker prepare_kernels(const SlotGame& game);

}  // namespace longrun::slot
