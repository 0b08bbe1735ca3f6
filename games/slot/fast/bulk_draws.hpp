#pragma once

#include <span>

#include "games/slot/fast/batch.hpp"
#include "longrun/engine/isa.hpp"

namespace longrun::slot {

using SpinWords = std::span<const std::uint32_t, batch_spins>;

/// Writes the draws that `draw_below` would take from `bytes`, which are whole stream steps, and returns how many.
/// `draws` needs room for every try.
std::size_t draw_in_bulk(Isa isa, std::span<const std::uint8_t> bytes, std::uint32_t range, std::uint32_t* draws);

/// Copies one byte of each word, from 0 for the lowest.
void take_bytes(Isa isa, SpinWords words, std::size_t byte, SpinBytes& bytes);

}  // namespace longrun::slot
