#pragma once

#include <cstddef>

#include "games/slot/machine/machine.hpp"

namespace longrun::slot {

/// Finds the cash that may start the feature at this place, if it is a hold, and refuses it unless it fits the window
/// of each bet that can reach it. `table` is the feature's.
void fit_hold(Machine& machine, std::size_t place, const FileValue& table);

}  // namespace longrun::slot
