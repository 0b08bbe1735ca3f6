#pragma once

// The long run of a game whose rounds take it from one carried state to another.

#include <cstdint>
#include <optional>
#include <vector>

#include "longrun/analysis/model.hpp"

namespace longrun {

/// State 0 is the reset, and every other can be reached from it.
struct CarriedChain {
  struct Move {
    std::uint32_t outcome = 0;
    std::uint32_t next = 0;
    Fraction chance;
  };

  /// The ways for a round to go, for each state.
  std::vector<std::vector<Move>> moves;
  std::size_t outcome_count = 0;
};

/// The first state that play always comes back to. Nothing if chance decides which states it keeps to in the end.
std::optional<std::uint32_t> home_state(const CarriedChain& chain);

struct LongRun {
  /// The share of rounds that start in each state.
  std::vector<double> shares;
  /// The chance of each outcome. They add up to 1.
  std::vector<Fraction> chances;
  /// If the fractions are too long, this bounds the errors of all those chances added up.
  std::optional<double> error_bound;
};

/// Nothing if the chain is too large.
std::optional<LongRun> solve_long_run(const CarriedChain& chain, std::uint32_t home);

/// Sets the `long_run_variance` of measures that have their `by_outcome` and their means, unless that is too much work.
void add_long_run_variances(const CarriedChain& chain, const LongRun& long_run, std::vector<Measure>& measures);

/// What a measure comes to for a player who starts in some state.
struct StateWorth {
  double next_round = 0;
  /// The rounds until play is next at home, and the measure's mean over them. They are absent if that takes very long.
  std::optional<double> rounds_to_home;
  std::optional<double> mean_to_home;
};

std::vector<StateWorth> state_worths(const CarriedChain& chain, std::uint32_t home, const Measure& measure);

}  // namespace longrun
