#pragma once

// The plain loops of the slots, each written for that one game.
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

PlainLoop plain_slot_clusters(const Game& game);
PlainLoop plain_slot_anywhere(const Game& game);
PlainLoop plain_slot_heights(const Game& game);
PlainLoop plain_slot_hold(const Game& game);
PlainLoop plain_slot_expanding(const Game& game);
PlainLoop plain_slot_tumbling_lines(const Game& game);

}  // namespace longrun::bench
