#pragma once

#include "games/slot/exact/bet_figures.hpp"
#include "games/slot/exact/spins/spin_solver.hpp"

namespace longrun::slot {

/// Solves the bets of one machine, and solves only once the spins that they share.
class BetSolver {
 public:
  /// The machine must outlive it.
  BetSolver(const Machine& machine, SolveOptions options)
      : machine_(machine), options_(std::move(options)), spins_(machine, options_) {}
  BetSolver(const BetSolver&) = delete;
  BetSolver& operator=(const BetSolver&) = delete;

  /// The bet must be one of the machine's.
  BetFigures solve(const Bet& bet);

 private:
  BetFigures solve_alone(const Bet& bet, SolveOptions::Level level);

  const Machine& machine_;
  SolveOptions options_;
  SpinSolver spins_;
  std::optional<BetFigures> base_;
};

}  // namespace longrun::slot
