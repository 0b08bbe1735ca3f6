#pragma once

#include <vector>

#include "games/slot/exact/bet_figures.hpp"
#include "games/slot/report/known_figures.hpp"

namespace longrun::slot {

/// The exact figures of a bet that no run measures: its cost, what the cap cuts, and what the jackpots add.
std::vector<Metric> par_figures(const Machine& machine, const Bet& bet, const BetFigures& figures);

/// In bets. `wins` is how often a round wins it.
Known mean_jackpot(const Machine& machine, const Bet& bet, const Jackpot& jackpot, const Known& wins);

}  // namespace longrun::slot
