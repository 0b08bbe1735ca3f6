#pragma once

#include <cstdint>
#include <functional>

#include "games/slot/machine.hpp"

namespace longrun::bench {

/// The plain loop of a video slot, as one would write it for a single game: 5 reels of 3 rows, 20 lines, a wild that
/// multiplies once, scatters, and free spins on the same reels. The result plays some rounds and returns how many.
/// Throws std::logic_error if it would pay differently from the machine's own rules.
std::function<std::uint64_t()> plain_line_walk(const slot::Machine& machine);

}  // namespace longrun::bench
