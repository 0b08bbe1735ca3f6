#pragma once

#include <memory>

#include "games/slot/play/slot_game.hpp"

namespace longrun::slot {

/// A slot with the fastest kernel that can play it.
class FastSlotGame final : public SlotGame {
 public:
  using SlotGame::SlotGame;

  /// It is null if the rules must play every round.
  [[nodiscard]] std::unique_ptr<WinKernel> make_win_kernel(Isa isa) const override;
  [[nodiscard]] std::unique_ptr<Kernel> make_kernel(Isa isa) const override;
  [[nodiscard]] std::uint64_t revision() const override;
};

}  // namespace longrun::slot
