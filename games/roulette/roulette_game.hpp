#pragma once

#include <memory>

#include "games/roulette/rules.hpp"
#include "longrun/engine/game.hpp"

namespace longrun::roulette {

/// A round's outcome is its first bin. For a bet that can go to prison, `Round::win` is what came back, in half chips.
/// `bet` is a place in `rules->board.bets()`.
std::shared_ptr<const Game> make_game(std::shared_ptr<const Rules> rules, std::size_t bet);

}  // namespace longrun::roulette
