#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "games/slot/machine/machine.hpp"

namespace longrun::slot {

struct EndlessFeature {
  /// A place in `Machine::features`.
  std::size_t feature = 0;
  /// What is wrong, and the fix.
  std::string message;
  /// Its wins grow until `max_win` ends the round, so the game can still be played.
  bool is_ended_by_cap = false;
};

/// Finds a feature that would never end on average, or would last too long, where that can be worked out.
std::optional<EndlessFeature> find_endless_feature(const Machine& machine);

}  // namespace longrun::slot
