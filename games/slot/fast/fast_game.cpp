#include "games/slot/fast/fast_game.hpp"

#include <algorithm>
#include <variant>

#include "games/slot/fast/feature_player.hpp"
#include "games/slot/fast/kernels.hpp"
#include "games/slot/play/reel_draws.hpp"

namespace longrun::slot {
namespace {

// Revision 0 could pay wrongly once stuck wilds had gone to a level whose reels differ in height, or lack those wilds.
bool was_misplayed(const Feature& feature) {
  const auto* spins = std::get_if<Spins>(&feature.kind);
  for (std::size_t level = 1; spins != nullptr && level <= spins->levels.size(); ++level) {
    const Mode& mode = spins->mode_at(level);
    if ((mode.sticky_wilds.in_use() && !mode.heights.are_uniform()) ||
        !shows_stuck_wilds(spins->mode_at(level - 1), mode)) {
      return true;
    }
  }
  return false;
}

}  // namespace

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

std::uint64_t FastSlotGame::revision() const {
  const auto is_affected = [&](std::size_t feature) { return was_misplayed(machine().features[feature]); };
  return std::ranges::any_of(machine().reachable_features(bet()), is_affected) ? 1 : 0;
}

}  // namespace longrun::slot
