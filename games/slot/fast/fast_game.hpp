#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "games/slot/play/slot_game.hpp"

namespace longrun::slot {

/// Makes kernels that share one set of tables.
using KernelMaker = std::function<std::unique_ptr<Kernel>(Isa)>;

/// A slot with the fastest kernel that can play it.
class FastSlotGame final : public SlotGame {
 public:
  using SlotGame::SlotGame;

  [[nodiscard]] std::unique_ptr<Kernel> make_kernel(Isa isa) const override;

 private:
  // The tables wait until the first kernel is asked for, as the exact figures need none.
  mutable std::once_flag kernels_prepared_;
  mutable KernelMaker kernel_maker_;
};

}  // namespace longrun::slot
