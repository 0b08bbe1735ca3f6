#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "games/slot/tune/evaluator.hpp"

namespace longrun::slot::tune {

struct SearchResult {
  Design design;
  Values values;
  std::uint64_t passes = 0;
};

struct SearchPlan {
  const DesignSpace& space;
  const Evaluator& evaluator;
  std::vector<Target> targets;
  /// Changes are counted from these.
  const ReelList& first;
  /// The family's first variant, if this is a later one. Weights stay near its own while the strips can do the rest.
  const Design* sibling = nullptr;
  /// If it is not empty, only these symbols are added and taken away, and nothing else is changed.
  SymbolSet about;
  /// These are left alone until the search has stalled.
  SymbolSet spared;
  std::uint64_t max_passes = 0;
  /// The least standard error, in tolerances, to which it simulates.
  double finest_error = 1;
  /// A design whose figures a long run has given. Short runs are then used only for their differences from it.
  std::optional<SearchResult> anchor;
  /// Is given the number of the pass, from 1, and the best figures so far.
  std::function<void(std::uint64_t, const Values&)> on_progress;
};

/// The changes that a pass measures, by the evaluator's cost.
std::size_t changes_in_pass(Evaluator::Cost cost);

/// Each pass measures what the dials do, and what some random changes do, one by one. Their effects nearly add up, so
/// it picks the changes whose sum meets what the dials cannot, finds their true figures, and picks again from there.
/// Then it turns the dials. At the end it gives each knob the roundest values that still meet the targets.
SearchResult search_designs(const SearchPlan& plan, Design start, MoveSource& source);

}  // namespace longrun::slot::tune
