#include "games/slot/fast/lanes/planes.hpp"

#include <cstring>

namespace longrun::slot::lanes {

std::span<const std::uint16_t> list_lanes(const LaneBits& bits, std::size_t count, LaneList& list) {
  static constexpr BitPlaces<std::uint16_t> table;
  using Eight = std::uint16_t __attribute__((vector_size(16)));
  constexpr std::uint64_t ones = 0x0101010101010101;
  std::size_t listed = 0;
  Eight first{};
  for (std::size_t lane = 0; lane < count; lane += 64) {
    std::uint64_t word = 0;
    std::memcpy(&word, &bits[lane / 8], sizeof(word));
    // Each byte of `ends` counts the bits of the word up to the end of that byte.
    std::uint64_t ends = word - ((word >> 1U) & (0x55 * ones));
    ends = (ends & (0x33 * ones)) + ((ends >> 2U) & (0x33 * ones));
    ends = ((ends + (ends >> 4U)) & (0x0f * ones)) * ones;
    // All eight places are written, whatever the byte, and the next byte's overwrite any surplus.
#pragma GCC unroll 8
    for (unsigned shift = 0; shift < 64; shift += 8) {
      Eight places;
      std::memcpy(&places, table.places[(word >> shift) & 0xffU].data(), sizeof(places));
      places += first;
      std::memcpy(&list[listed + (((ends << 8U) >> shift) & 0xffU)], &places, sizeof(places));
      first += 8;
    }
    listed += ends >> 56U;
  }
  while (listed > 0 && list[listed - 1] >= count) {
    --listed;
  }
  return {list.data(), listed};
}

}  // namespace longrun::slot::lanes
