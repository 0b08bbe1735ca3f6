#pragma once

// Markov chains too large for fractions, in which each move earns a reward. They start in state 0.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "longrun/analysis/exact.hpp"

namespace longrun {

struct ChainLink {
  /// A state, or an end if `ends`. Both are numbered in the order in which they are found.
  std::uint32_t target = 0;
  bool ends = false;
  double probability = 0;
  double reward = 0;
};

struct ChainTotal {
  Exact mean;
  double mean_square = 0;
};

/// The chances that a chain takes more than 0, 1, 2... steps, as far as they were worked out.
struct Survival {
  std::vector<double> chances;
  /// Every later chance is within `error_bound` of 0.
  bool is_complete = false;
  /// They are exactly 0, as no path is longer.
  bool is_sure_to_be_over = false;
  double error_bound = 0;
};

struct ChainFigures {
  std::vector<double> end_probabilities;
  /// On the errors of all the ends added up.
  double error_bound = 0;
  /// The chance of never ending. If it is not 0, the totals leave those paths' endless part out.
  double endless = 0;
  ChainTotal steps;
  ChainTotal reward;
  /// Only stepping gives this.
  Survival survival;
};

using Neighbours = std::vector<std::vector<std::uint32_t>>;

/// Marks the states that `first` leads to and that are not yet marked, and lists them as they are found.
std::vector<std::uint32_t> mark_from(std::uint32_t first, const Neighbours& neighbours, std::vector<bool>& is_marked);

/// The links out of a state. They stay valid until the next call.
using LinksOf = std::function<std::span<const ChainLink>(std::uint32_t state)>;

/// Solves the chain with Eigen's sparse solvers. Nothing if they cannot reach six digits in reasonable time.
std::optional<ChainFigures> solve_sparse_chain(std::uint32_t state_count, const LinksOf& links_of);

/// For each state, how often it is left on average, and how far the sum of those may be out.
struct ChainVisits {
  std::vector<double> visits;
  double error_bound = 0;
};

/// These two need a chain that is sure to end. They give nothing if it is too large, or too slow to end for doubles.
std::optional<ChainVisits> sparse_visits(std::uint32_t state_count, const LinksOf& links_of);
/// Each list has a reward for leaving each state, and gives way to the mean total of those from each state on.
std::optional<std::vector<std::vector<double>>> sparse_totals(std::uint32_t state_count, const LinksOf& links_of,
                                                              std::vector<std::vector<double>> rewards);

/// Steps the chain forward until nothing is left of it. Step number `last_step` (from 1) takes `last_links_of`, and the
/// chain must end soon after it. Nothing if that is too much work, or as soon as a state has no links.
std::optional<ChainFigures> step_chain(const LinksOf& links_of, const LinksOf& last_links_of, std::uint64_t last_step);

/// Steps the chain forward until next to nothing is left of it, or for a fraction of a second.
Survival chain_survival(const LinksOf& links_of);

}  // namespace longrun
