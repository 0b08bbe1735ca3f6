#pragma once

// A bankroll from which each step takes the same cost and then adds a win. Every win leads to another state, so wins of
// thousands of sizes make too dense a chain for sparse solvers. These methods use the fact that all its rows are alike.
// Their limits count work and not time, so the figures are the same on every machine.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <vector>

#include "analysis/exact/sparse_chain.hpp"

namespace longrun {

/// Amounts are whole numbers, and the work grows with `cost`, so their common factor should be taken out.
struct RandomWalk {
  std::size_t cost = 1;
  /// The chance of each win, from 0 up.
  std::vector<double> wins;
  /// The walk is ruined below `cost`, and it starts between that and any goal.
  std::size_t start = 0;
  std::optional<std::size_t> goal;
  std::optional<std::uint64_t> max_steps;
  /// The mean of the cost less the win, and the variance of the win.
  Exact mean_loss;
  double variance = 0;
  /// Once a stop is requested, the solver gives up.
  std::stop_token stop;

  [[nodiscard]] bool is_stopped() const { return stop.stop_requested(); }
};

/// Whatever was out of reach is left empty.
struct WalkFigures {
  /// A walk that `max_steps` ends counts here as going on.
  Survival survival;
  /// The chance of ending with each amount, from 0 up.
  std::vector<double> ends;
  /// It may be known where `ends` is not.
  std::optional<double> ruin;
  /// Its mean square may be an upper bound.
  std::optional<ChainTotal> steps;
  /// It bounds the errors of all the ends added up, and that of `ruin`.
  double error_bound = 0;
};

/// The walk must have a goal.
WalkFigures solve_bounded_walk(const RandomWalk& walk);

/// The walk must have no goal.
WalkFigures solve_unbounded_walk(const RandomWalk& walk);

/// The steps of a walk that `max_steps` ends, from a survival that reaches that far or is complete.
ChainTotal steps_of_survival(const Survival& survival, std::uint64_t max_steps);

}  // namespace longrun
