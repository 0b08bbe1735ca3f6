#pragma once

#include "games/slot/exact/bet_figures.hpp"
#include "games/slot/exact/round_plays.hpp"

namespace longrun::slot {

/// A bet whose means have been worked out.
struct SolvedBet {
  const Machine& machine;
  const Bet& bet;
  const RoundPlays& plays;
  SpinSolver& spins;
};

/// Adds the figures of the levels past the first to those of the first.
void add_round_figures(const SolvedBet& solved, SolveOptions::Level level, const SolveOptions& options,
                       BetFigures& figures);

}  // namespace longrun::slot
