#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "games/slot/tune/reel_layout.hpp"

namespace longrun::slot::tune {

/// A stop that differs between two versions of a reel. A side that lacks it has no stop.
struct StopChange {
  std::optional<std::size_t> before;
  std::optional<std::size_t> after;
};

/// The fewest changes that turn one into the other. Reels of one length are compared stop by stop.
std::vector<StopChange> changed_stops(const Reel& before, const Reel& after);

}  // namespace longrun::slot::tune
