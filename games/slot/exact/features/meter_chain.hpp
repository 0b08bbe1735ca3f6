#pragma once

#include <optional>
#include <span>
#include <vector>

#include "games/slot/exact/features/spin_lengths.hpp"
#include "games/slot/features/spins.hpp"

namespace longrun::slot {

/// The mean number of spins that a play has at each level of its meter, from level 0 on. `carries` has what a spin at
/// each level adds to the spins and to the meter. Nothing if the budget is spent, or if a level's spins would never end
/// on average.
std::optional<std::vector<Exact>> spins_by_level(const Spins& rules, std::uint64_t award,
                                                 std::span<const Chances<Carry>> carries, WorkBudget& budget);

}  // namespace longrun::slot
