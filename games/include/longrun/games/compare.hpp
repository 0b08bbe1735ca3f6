#pragma once

// Puts games, or variants of one, side by side.

#include <cstddef>
#include <cstdint>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "longrun/games/definition.hpp"

namespace longrun {

struct CompareRequest {
  static constexpr std::size_t games_limit = 32;

  /// Each has the name of its part of the report. The rules of the others are held against the first's.
  std::vector<std::pair<std::string, GameDefinition>> games;
  /// Empty for each game's default bet.
  std::string bet;
  /// These two are for a game that has no exact return, which is simulated.
  std::uint64_t rounds = 10'000'000;
  std::uint64_t seed = 1;
  /// 0 means `usable_cores()`.
  unsigned threads = 0;
  /// Once a stop is requested, the games that are left get whatever figures are known at once.
  std::stop_token stop;
};

/// Throws InputError for fewer than two games or more than the limit, and for a bet that one of them lacks.
Report compare_games(const CompareRequest& request);

}  // namespace longrun
