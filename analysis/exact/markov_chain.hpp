#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/exact/sparse_chain.hpp"
#include "longrun/analysis/model.hpp"

namespace longrun {

/// An absorbing Markov chain that starts in state 0. From every state it must be able to reach an end.
struct MarkovChain {
  struct Move {
    /// A state, or an end if `ends`.
    std::size_t target = 0;
    bool ends = false;
    Fraction probability;
  };

  /// The moves out of each state.
  std::vector<std::vector<Move>> moves;
  std::size_t end_count = 0;

  [[nodiscard]] std::uint32_t state_count() const { return static_cast<std::uint32_t>(moves.size()); }
};

/// The chain's moves in doubles, for the sparse solvers. The chain must outlive them.
LinksOf links_in(const MarkovChain& chain);

struct ChainSolution {
  std::vector<Fraction> end_probabilities;
  Fraction mean_steps;
  Fraction steps_variance;
  /// How often each state is left, on average.
  std::vector<Fraction> visits;
};

/// The parts of a solution that take most of the time where fractions are long. One that is left out is 0 or empty.
struct ChainDetail {
  bool steps_variance = true;
  bool visits = true;
};

/// Solves the chain in fractions. Throws std::invalid_argument if it can go on for ever.
ChainSolution solve_chain(const MarkovChain& chain, ChainDetail detail = {});

/// How often each state is left, on average. Nothing if that takes more than `max_work` steps,
/// each of a few nanoseconds. Throws std::invalid_argument if the chain can go on for ever.
std::optional<std::vector<Fraction>> mean_visits(const MarkovChain& chain, std::uint64_t max_work);

/// The chance of each end, given those visits.
std::vector<Fraction> end_chances(const MarkovChain& chain, const std::vector<Fraction>& visits);

/// The distribution of the number of steps, up to where less than 1e-30 is left. Empty if that is too far out.
Distribution steps_distribution(const MarkovChain& chain);

}  // namespace longrun
