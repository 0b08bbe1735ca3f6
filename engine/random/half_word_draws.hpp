#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/random/stream_buffer.hpp"

namespace longrun {

using HalfWordDraws = std::array<std::uint16_t, StreamBuffer::byte_count / 2>;

/// Turns each 16 bits into a draw below `range`, by the rule of rejection.hpp. A rejected draw is written as `range`.
void draw_half_words(Isa isa, std::span<const std::uint8_t, StreamBuffer::byte_count> bytes, std::uint16_t range,
                     HalfWordDraws& draws);

}  // namespace longrun
