#pragma once

// With tumbles or clusters the reels cannot be solved one by one, but the stops decide the whole spin. So every window
// of the cycle is played.

#include <optional>

#include "games/slot/exact/chances.hpp"
#include "games/slot/exact/solve_options.hpp"
#include "games/slot/exact/spin_outcome.hpp"
#include "games/slot/exact/win_means.hpp"
#include "games/slot/machine/machine.hpp"

namespace longrun::slot {

/// Of a spin whose own multiplier is 1, and which starts with no multiplier kept.
struct SpinListing {
  Chances<SpinOutcome> outcomes;
  /// Absent if the loop does not tell wins apart.
  std::optional<WinsByPay> wins;
};

/// The windows that a listing plays, over all sets of reels, mystery symbols and heights. Nothing if the stops and
/// those do not decide the spin.
std::optional<Integer> listed_cycle(const Mode& mode);

/// Lists the cycle on all threads, whatever its size. The mode must have a `listed_cycle` that fits 64 bits, and at
/// most one expanding symbol to draw. Nothing if it is stopped. Throws RoundLimitError if a spin never ends.
std::optional<SpinListing> list_spin(const Machine& machine, const Mode& mode, const SolveOptions& options);

}  // namespace longrun::slot
