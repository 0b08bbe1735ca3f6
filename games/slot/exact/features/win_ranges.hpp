#pragma once

#include <vector>

#include "games/slot/exact/features/feature_graph.hpp"

namespace longrun::slot {

struct WinRange {
  double least = 0;
  double most = 0;
};

/// Rising ranges that hold every win, before any cap, of a round that reaches a feature. They keep only the gaps over
/// which a win more than doubles, since no narrower gap can hold a whole bucket of wins.
std::vector<WinRange> feature_win_ranges(const FeatureGraph& graph);

}  // namespace longrun::slot
