#pragma once

#include <optional>

#include "games/slot/exact/feature_graph.hpp"

namespace longrun::slot {

/// The largest win, before any cap, that a round which reaches a feature can have. It is infinite if there is no limit,
/// and absent if finding it would take too long.
std::optional<double> largest_feature_round(const FeatureGraph& graph, const Machine& machine);

}  // namespace longrun::slot
