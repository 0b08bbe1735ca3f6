#pragma once

#include <memory>

#include "games/roulette/rules.hpp"
#include "games/rows/round_lister.hpp"

namespace longrun::roulette {

/// `bet` is a place in `rules->board.bets()`.
std::shared_ptr<const RoundLister> make_lister(const std::shared_ptr<const Rules>& rules, std::size_t bet);

}  // namespace longrun::roulette
