#pragma once

#include "games/slot/slot_game.hpp"

namespace longrun::slot {

/// Kernels for a game that `counts_combinations`, such as a weighted stepper.
KernelMaker prepare_combination_kernels(const SlotGame& game);

}  // namespace longrun::slot
