#pragma once

// How long a feature of spins lasts, and what its spins carry into the next.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "games/slot/exact/common/chances.hpp"
#include "games/slot/features/spins.hpp"

namespace longrun::slot {

/// The mean number of spins, where each adds spins with these chances. Nothing if that would take too long.
std::optional<Exact> mean_limited_spins(std::uint64_t award, std::uint64_t max_spins,
                                        const Chances<std::uint64_t>& added);

/// The spins that a spin adds, and what it adds to a count that the feature keeps.
struct Carry {
  std::uint64_t spins = 0;
  std::uint64_t count = 0;

  auto operator<=>(const Carry&) const = default;
};

/// The mean of the sum, over a play's spins, of the count before each. Nothing if that would take too long.
std::optional<Exact> mean_carried(std::uint64_t award, std::uint64_t max_spins, const Chances<Carry>& carries);

/// The mean number of spins that start with each count below `counts`. It is empty if that would take too long.
std::vector<Exact> spins_by_count(std::uint64_t award, std::uint64_t max_spins, const Chances<Carry>& carries,
                                  std::size_t counts);

/// The mean number of spins that a play has at each level of its meter, from level 0 on. `carries` has what a spin at
/// each level adds to the spins and to the meter. Nothing if the budget is spent, or if a level's spins would never end
/// on average.
std::optional<std::vector<Exact>> spins_by_level(const Spins& rules, std::uint64_t award,
                                                 std::span<const Chances<Carry>> carries, WorkBudget& budget);

}  // namespace longrun::slot
