#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "games/slot/play/slot_game.hpp"

namespace longrun::slot {

/// A kernel that can also give the rounds' wins one by one.
class SlotKernel : public Kernel {
 public:
  /// Sets the wins of a block's rounds from `first` on, after the cap. In some games the earlier rounds must be played
  /// again, unless the last call ended just there.
  virtual void list_wins(Block block, std::uint64_t first, std::span<Credits> wins) = 0;
};

/// A slot with the fastest kernel that can play it.
class FastSlotGame final : public SlotGame {
 public:
  using SlotGame::SlotGame;

  /// It is null if the rules must play every round.
  [[nodiscard]] std::unique_ptr<SlotKernel> make_slot_kernel(Isa isa) const;
  [[nodiscard]] std::unique_ptr<Kernel> make_kernel(Isa isa) const override;
};

}  // namespace longrun::slot
