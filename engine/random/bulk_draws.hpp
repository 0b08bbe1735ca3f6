#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "longrun/engine/isa.hpp"

namespace longrun {

/// Writes the draws that `draw_below` would take from `bytes`, and returns how many. The size of `bytes` is a multiple
/// of 32, and `draws` needs room for every try.
std::size_t draw_in_bulk(Isa isa, std::span<const std::uint8_t> bytes, std::uint32_t range, std::uint32_t* draws);

}  // namespace longrun
