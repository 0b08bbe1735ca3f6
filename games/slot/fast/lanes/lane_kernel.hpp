#pragma once

#include <memory>

#include "games/slot/play/slot_game.hpp"

namespace longrun::slot::lanes {

/// A kernel for a machine that is not classic. It is the readable one if batches cannot play the paid spin.
std::unique_ptr<Kernel> make_lane_kernel(const SlotGame& game, Isa isa);

}  // namespace longrun::slot::lanes
