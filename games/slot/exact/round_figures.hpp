#pragma once

#include "games/slot/exact/bet_figures.hpp"
#include "games/slot/exact/features/round_plays.hpp"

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

/// Adds the growing jackpots to figures that are otherwise whole, and then what each carried state is worth.
void add_carried_figures(const SolvedBet& solved, SolveOptions::Level level, BetFigures& figures);

/// Fills in the `notes` on what the figures lack, why, and how else to get it, and their `rounds_for_more`.
/// `can_be_run` is false if some spin is known to stop a run.
void note_missing_figures(const SolvedBet& solved, const SolveOptions& options, bool can_be_run, BetFigures& figures);

}  // namespace longrun::slot
