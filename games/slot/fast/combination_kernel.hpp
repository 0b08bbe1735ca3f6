#pragma once

#include "games/slot/fast/fast_game.hpp"

namespace longrun::slot {

/// Kernels for a game that `counts_combinations`, such as a weighted stepper.
KernelMaker prepare_combination_kernels(const SlotGame& game);

}  // namespace longrun::slot
