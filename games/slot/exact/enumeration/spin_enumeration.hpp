#pragma once

// With tumbles or clusters the reels cannot be solved one by one, but the stops decide the whole spin. So every window
// of the cycle is played.

#include <optional>
#include <string_view>

#include "games/slot/exact/common/chances.hpp"
#include "games/slot/exact/common/solve_options.hpp"
#include "games/slot/exact/common/spin_outcome.hpp"
#include "games/slot/machine/machine.hpp"

namespace longrun::slot {

/// Of a spin whose own multiplier is 1, and which starts with no multiplier kept.
struct SpinEnumeration {
  Chances<SpinOutcome> outcomes;
  /// Absent if the loop does not tell wins apart.
  std::optional<WinsByPay> wins;
};

/// Where wilds draw their multipliers, a window is played once for each path of those draws, by the slow readable
/// rules. Each path counts as this many windows toward `max_cycle`.
inline constexpr std::uint64_t windows_in_a_path = 100;
bool draws_wild_multipliers(const Mode& mode);

/// Why the mode cannot be enumerated at any length, as a clause about "it". It is empty if it can be.
std::string_view enumeration_obstacle(const Mode& mode);

/// The windows that an enumeration plays, over all sets of reels, mystery symbols and heights.
Integer enumerated_cycle(const Mode& mode);

/// Enumerates the cycle on all threads. The mode must have no obstacle, no multiplier of its own, none that is kept, a
/// value of 1 for any multiplier symbol, and at most one expanding symbol to draw. Nothing if it is stopped or would
/// pass `max_cycle`. Throws RoundLimitError, naming the first such stops, if a spin never ends.
std::optional<SpinEnumeration> enumerate_spin(const Machine& machine, const Mode& mode, const SolveOptions& options);

}  // namespace longrun::slot
