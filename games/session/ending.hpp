#pragma once

#include <cstdint>

#include "games/table/strategy.hpp"

namespace longrun {

/// How a session ended. `out_of_rounds` is also out of shooters, and `none` is one that goes on.
enum class Ending : std::uint8_t { goal, ruin, quit, out_of_rounds, cut, none };
inline constexpr std::size_t ending_count = 5;

/// A session with no `max_rounds` is cut after this many rolls or spins.
inline constexpr std::uint64_t session_round_limit = 10'000'000;

/// Any session is cut once it holds this much `Money`, or has wagered a thousand times this much.
inline constexpr Money session_money_limit = 1'000'000'000'000'000;

}  // namespace longrun
