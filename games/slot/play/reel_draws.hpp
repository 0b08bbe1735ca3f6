#pragma once

// The draw layout of a classic slot whose round does not fit in one byte. It is part of the stream format.

#include <cstdint>
#include <memory>

#include "games/slot/machine/machine.hpp"
#include "longrun/engine/draws.hpp"

namespace longrun::slot {

/// Reel r (from 0) draws from the stream whose purpose is r more than these.
inline constexpr std::uint64_t paid_reels_purpose = 1;
inline constexpr std::uint64_t free_reels_purpose = 101;

/// The cycle of a classic machine whose whole round is one draw of one byte, or else 0.
std::uint32_t byte_cycle(const Machine& machine);

/// Takes each draw from the next reel's stream in turn. Its `bonus()` does the same with the free spins' streams.
std::unique_ptr<Draws> make_reel_draws(Block block, const Machine& machine);

}  // namespace longrun::slot
