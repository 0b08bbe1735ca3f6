#pragma once

// The plain loops of slot-lines, slot-ways and slot-stepper, each written for that one game.
// Each function returns a loop that plays some rounds and returns how many. It throws std::logic_error if the loop
// would pay differently from `game`.

#include <cstdint>
#include <functional>

#include "longrun/engine/game.hpp"

namespace longrun::bench {

using PlainLoop = std::function<std::uint64_t()>;

PlainLoop plain_slot_lines(const Game& game);
PlainLoop plain_slot_ways(const Game& game);
PlainLoop plain_slot_stepper(const Game& game);

}  // namespace longrun::bench
