#pragma once

#include <cstdint>
#include <memory>

#include "longrun/engine/job.hpp"

namespace longrun::roulette {

/// Counts the bins of a fair wheel of 17 to 255 bins. One 16-bit draw is two spins, and pairs are counted together.
std::unique_ptr<Kernel> make_pair_kernel(std::uint32_t bin_count, Isa isa);

}  // namespace longrun::roulette
