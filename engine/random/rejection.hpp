#pragma once

// How raw bits become an unbiased draw. This is part of the stream format, and kernels follow it to the bit.

#include <cstdint>

namespace longrun {

inline constexpr std::uint32_t byte_values = 256;
inline constexpr std::uint32_t half_word_values = 65536;

/// For a range up to 256: a byte below this limit gives `byte % range`, and any other is skipped.
constexpr std::uint32_t byte_limit(std::uint32_t range) { return byte_values - (byte_values % range); }

/// For a wider range, Lemire's method: the high half of `bits * range` is the draw, unless the low half is below this.
constexpr std::uint32_t product_floor(std::uint32_t range, unsigned bit_count) {
  return static_cast<std::uint32_t>((std::uint64_t{1} << bit_count) % range);
}

/// Draws below `range` from `next_byte()`, reading one, two or four bytes a try.
template <class NextByte>
std::uint32_t draw_below(std::uint32_t range, NextByte next_byte) {
  if (range <= byte_values) {
    for (;;) {
      if (const std::uint32_t byte = next_byte(); byte < byte_limit(range)) {
        return byte % range;
      }
    }
  }
  const unsigned bit_count = range < half_word_values ? 16 : 32;
  for (;;) {
    std::uint64_t bits = 0;
    for (unsigned shift = 0; shift < bit_count; shift += 8) {
      bits |= std::uint64_t{next_byte()} << shift;
    }
    const std::uint64_t product = bits * range;
    if (product % (std::uint64_t{1} << bit_count) >= product_floor(range, bit_count)) {
      return static_cast<std::uint32_t>(product >> bit_count);
    }
  }
}

}  // namespace longrun
