#pragma once

#include <memory>

#include "games/slot/fast/fast_game.hpp"

namespace longrun::slot {

// Each of these serves one layout of draws. The game must outlive its kernels.

/// For a game whose whole round is one draw below `cycle`, which is 256 or less.
std::unique_ptr<WinKernel> make_byte_kernel(const SlotGame& game, std::uint32_t cycle, Isa isa);

/// For a game in which each reel draws from a stream of its own.
std::unique_ptr<WinKernel> make_stream_kernel(const SlotGame& game, Isa isa);

/// For a game that draws by `RoundDraws`. It is null if the paid spin does not suit batches.
std::unique_ptr<WinKernel> make_lane_kernel(const SlotGame& game, Isa isa);

}  // namespace longrun::slot
