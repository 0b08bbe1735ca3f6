#pragma once

#include <span>

#include "engine/random/bulk_draws.hpp"
#include "games/slot/fast/batch.hpp"
#include "longrun/engine/isa.hpp"

namespace longrun::slot {

using SpinWords = std::span<const std::uint32_t, batch_spins>;

/// Copies one byte of each word, from 0 for the lowest.
void take_bytes(Isa isa, SpinWords words, std::size_t byte, SpinBytes& bytes);

}  // namespace longrun::slot
