#pragma once

#include <memory>

#include "games/play/narrator.hpp"
#include "games/roulette/rules.hpp"

namespace longrun::roulette {

/// `bet` is a place in `rules->board.bets()`.
std::unique_ptr<Narrator> make_narrator(std::shared_ptr<const Rules> rules, std::size_t bet);

/// What a bet pays, in words: "35 to 1".
std::string pay_words(const Rules& rules, const Bet& bet);

}  // namespace longrun::roulette
