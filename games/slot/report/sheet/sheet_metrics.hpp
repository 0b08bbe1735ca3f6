#pragma once

#include <vector>

#include "games/slot/exact/bet_figures.hpp"
#include "games/slot/exact/common/exact_means.hpp"

namespace longrun::slot {

/// What to say after the name of a carried state whose figures leave out the cap.
const char* cap_words(const CarriedFigures& carried, const BetFigures& figures);

/// The exact figures of a bet that no run measures, such as what the cap cuts, what the jackpots add, and its cycle.
std::vector<Metric> par_figures(const Machine& machine, const Bet& bet, const BetFigures& figures);

/// The product of the reels' total weights. Nothing if there are several sets of reels.
std::optional<Integer> cycle_of(const Mode& mode);

/// In bets. `wins` is how often a round wins it.
Known mean_jackpot(const Machine& machine, const Bet& bet, const Jackpot& jackpot, const Known& wins);

/// Adds the figures that are named after lines, scatters and free spins. They are before any cap.
void add_free_spin_metrics(Model& model, const SlotGame& game, const BetFigures& figures);

}  // namespace longrun::slot
