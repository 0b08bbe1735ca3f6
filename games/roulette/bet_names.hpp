#pragma once

#include <cstddef>
#include <string_view>

#include "games/roulette/board.hpp"

namespace longrun::roulette {

/// The place in `board.bets()` of a bet, in any case and by its usual other names. A spot may also be named by all its
/// numbers, in any order. Throws InputError, with the fix, for anything else.
std::size_t find_bet(const Board& board, std::string_view name);

}  // namespace longrun::roulette
