#pragma once

// With tumbles, clusters, modifiers or cell multipliers, the reels cannot be solved one by one. So every window of the
// cycle is played.

#include <optional>
#include <string_view>

#include "games/slot/exact/common/chances.hpp"
#include "games/slot/exact/common/solve_options.hpp"
#include "games/slot/exact/common/spin_outcome.hpp"
#include "games/slot/machine/machine.hpp"

namespace longrun::slot {

/// These are the figures of a spin whose own multiplier is 1, and which starts with no multiplier kept.
struct SpinEnumeration {
  Chances<SpinOutcome> outcomes;
  WinsByPay wins;
};

bool draws_wild_multipliers(const Mode& mode);
/// Whether a sync may give several multiplier symbols one drawn value. An outcome only counts them, which is then
/// enough for a mean alone.
bool syncs_drawn_multipliers(const Mode& mode);
/// The most paths that one set of stops can have through the top row, the refill strips and the modifiers.
Integer most_paths(const Mode& mode);
/// What one window counts as toward `max_cycle`, which is more if the slow readable rules must play it. The paths of
/// wilds' multipliers are not known beforehand, and are counted as they are played.
Integer cost_of_window(const Machine& machine, const Mode& mode);

/// Says why the mode can never be enumerated, as in "its stops do not decide it". It is empty if it can be.
std::string_view enumeration_obstacle(const Mode& mode);

/// The windows that an enumeration plays, over all sets of reels, mystery symbols and heights.
Integer enumerated_cycle(const Mode& mode);

/// Enumerates the cycle on all threads. The mode must have no obstacle, no multiplier of its own, none that is kept, a
/// value of 1 for any multiplier symbol, and at most one expanding symbol to draw. Nothing if it is stopped or would
/// pass `max_cycle`. Throws RoundLimitError, naming the first such stops, if a spin never ends.
std::optional<SpinEnumeration> enumerate_spin(const Machine& machine, const Mode& mode, const SolveOptions& options);

}  // namespace longrun::slot
