#include "games/slot/fast/fast_game.hpp"

#include "games/slot/fast/kernels.hpp"
#include "games/slot/play/reel_draws.hpp"

namespace longrun::slot {

std::unique_ptr<WinKernel> FastSlotGame::make_win_kernel(Isa isa) const {
  if (!is_classic()) {
    return make_lane_kernel(*this, isa);
  }
  const std::uint32_t cycle = byte_cycle(machine());
  return cycle > 0 ? make_byte_kernel(*this, cycle, isa) : make_stream_kernel(*this, isa);
}

std::unique_ptr<Kernel> FastSlotGame::make_kernel(Isa isa) const {
  std::unique_ptr<Kernel> kernel = make_win_kernel(isa);
  return kernel ? std::move(kernel) : SlotGame::make_kernel(isa);
}

}  // namespace longrun::slot
