#pragma once

#include "games/slot/machine/machine.hpp"

namespace longrun::slot {

// A classic machine has lines from the left or ways, at most one plain wild and one scatter, and free spins that the
// scatter awards. Saved runs depend on its own draws, outcomes and digest.

bool is_classic(const Machine& machine);

/// The free spins of a classic machine, or null.
inline const Mode* free_mode(const Machine& machine) {
  return machine.features.empty() ? nullptr : machine.features.front().mode();
}

}  // namespace longrun::slot
