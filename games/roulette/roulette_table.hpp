#pragma once

#include <memory>

#include "games/roulette/rules.hpp"

namespace longrun::roulette {

/// `Stake::progress` of a stake in prison. It lies apart from any new stake on the same spot.
inline constexpr std::uint16_t prison_progress = 1;

/// A bet's id is its place in `Board::bets()`, and a result is a bin.
std::shared_ptr<const BettingTable> make_table(std::shared_ptr<const Rules> rules);

}  // namespace longrun::roulette
