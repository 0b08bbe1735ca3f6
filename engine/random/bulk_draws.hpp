#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/random/stream_buffer.hpp"
#include "longrun/engine/isa.hpp"

namespace longrun {

/// Writes the draws that `draw_below` would take from `bytes`, and returns how many. The size of `bytes` is a multiple
/// of 32, and `draws` needs room for every try.
std::size_t draw_in_bulk(Isa isa, std::span<const std::uint8_t> bytes, std::uint32_t range, std::uint32_t* draws);

using HalfWordDraws = std::array<std::uint16_t, StreamBuffer::byte_count / 2>;

/// Turns each 16 bits into a draw below `range`, by the rule of rejection.hpp. A rejected draw is written as `range`.
void draw_half_words(Isa isa, std::span<const std::uint8_t, StreamBuffer::byte_count> bytes, std::uint16_t range,
                     HalfWordDraws& draws);

}  // namespace longrun
