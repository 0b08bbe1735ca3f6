#pragma once

#include "games/slot/fast/fast_game.hpp"

namespace longrun::slot {

/// Kernels for any game whose outcomes are the buckets of its win: paid spins, the free spins that they award, a cap.
KernelMaker prepare_round_kernels(const SlotGame& game);

}  // namespace longrun::slot
