#pragma once

#include <cstdint>
#include <optional>

#include "games/slot/exact/common/chances.hpp"
#include "games/slot/exact/common/spin_outcome.hpp"
#include "games/slot/machine/machine.hpp"

namespace longrun::slot {

/// The less that is asked of the windows, the more of them merge.
enum class WindowDetail : std::uint8_t {
  all,
  /// Only the windows that win no credits.
  losses,
  /// All windows, as if none won credits.
  awards
};

/// The outcomes of a spin's first window, found by a sweep. Nothing if that would pass the budget, or if the detail
/// needs a way of paying that no sweep can read. The mode has no sticky wilds, no multiplier of its own, and at most
/// one expanding symbol to draw.
std::optional<Chances<SpinOutcome>> window_outcomes(const Machine& machine, const Mode& mode, WindowDetail detail,
                                                    WorkBudget& budget);

}  // namespace longrun::slot
