#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "games/slot/tune/evaluator.hpp"
#include "games/slot/tune/moves.hpp"

namespace longrun::slot::tune {

struct SearchPlan {
  const Evaluator& evaluator;
  std::vector<Target> targets;
  std::span<const ReelLimits> limits;
  /// Changes are counted from these.
  const ReelList& first;
  /// If it is not empty, only these symbols are added and taken away.
  SymbolSet about;
  /// These are left alone until the search has stalled.
  SymbolSet spared;
  std::uint64_t max_passes = 0;
  /// Is given the number of the pass, from 1, and the best figures so far.
  std::function<void(std::uint64_t, const Values&)> on_progress;
};

struct SearchResult {
  ReelList reels;
  Values values;
  std::uint64_t passes = 0;
};

/// The rounds after which each simulated figure's error is small beside its tolerance, or beside its miss.
std::uint64_t rounds_needed(const Evaluator& evaluator, const std::vector<Target>& targets, const Values& values);

/// Each pass measures what some random moves do, one by one. Their effects nearly add up, so it then picks those whose
/// sum meets the targets, finds their true figures, and picks again from there.
SearchResult search_reels(const SearchPlan& plan, ReelList start, MoveSource& source);

}  // namespace longrun::slot::tune
