#pragma once

#include "games/roulette/rules.hpp"
#include "longrun/analysis/model.hpp"

namespace longrun::roulette {

/// The exact side of the game that `make_game` plays.
Model solve_bet(const Rules& rules, const Bet& bet);

}  // namespace longrun::roulette
