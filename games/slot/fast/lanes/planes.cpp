#include "games/slot/fast/lanes/planes.hpp"

#include <cstring>

namespace longrun::slot::lanes {

std::span<const std::uint16_t> list_lanes(const LaneBits& bits, std::size_t count, LaneList& list) {
  static constexpr BitPlaces<std::uint16_t> table;
  using Eight = std::uint16_t __attribute__((vector_size(16)));
  std::size_t listed = 0;
  Eight first{};
  // All eight places are written, whatever the byte, and the next byte's overwrite any surplus.
#pragma GCC unroll 4
  for (std::size_t byte = 0; byte < (count + 7) / 8; ++byte) {
    const std::size_t set = bits[byte];
    Eight places;
    std::memcpy(&places, table.places[set].data(), sizeof(places));
    places += first;
    std::memcpy(&list[listed], &places, sizeof(places));
    listed += table.counts[set];
    first += 8;
  }
  while (listed > 0 && list[listed - 1] >= count) {
    --listed;
  }
  return {list.data(), listed};
}

}  // namespace longrun::slot::lanes
