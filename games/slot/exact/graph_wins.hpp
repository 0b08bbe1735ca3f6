#pragma once

#include <memory>
#include <optional>

#include "games/slot/exact/feature_graph.hpp"
#include "games/slot/exact/feature_wins.hpp"

namespace longrun::slot {

// `length` is at least the mean number of steps in a round that plays a feature, and in any one play. Rounding errors
// grow with it. Each of these is absent if its equations take too long to settle.

/// The chance of reaching a feature and winning nothing in the whole round.
std::optional<Exact> chance_of_dry_features(const FeatureGraph& graph, double length);

/// The chance that a round plays this feature.
std::optional<Exact> chance_of_playing(const FeatureGraph& graph, std::size_t feature, double length);

std::optional<Moments> graph_moments(const FeatureGraph& graph, double length);

/// Null if the moments are absent, or if `max_work` allows no transform of any use.
std::unique_ptr<FeatureWins> make_graph_wins(FeatureGraph graph, double length, std::uint64_t max_work);

}  // namespace longrun::slot
