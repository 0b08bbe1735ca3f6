#pragma once

#include <cstdint>
#include <memory>

#include "games/roulette/rules.hpp"
#include "longrun/engine/job.hpp"

namespace longrun::roulette {

/// Counts the bins of any wheel. The wheel must outlive the kernel.
std::unique_ptr<Kernel> make_weighted_kernel(const Wheel& wheel, Isa isa);

/// Plays a bet that can go to prison. The rules must outlive the kernel.
std::unique_ptr<Kernel> make_prison_kernel(const Rules& rules, const Bet& bet, Isa isa);

/// Counts the bins of a fair wheel of 17 to 255 bins. One 16-bit draw is two spins, and pairs are counted together.
std::unique_ptr<Kernel> make_pair_kernel(std::uint32_t bin_count, Isa isa);

}  // namespace longrun::roulette
