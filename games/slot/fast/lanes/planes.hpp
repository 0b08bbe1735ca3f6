#pragma once

// A batch gives each spin a lane, and keeps each thing that it knows in an array with an item for each lane.

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

namespace longrun::slot::lanes {

/// This is enough for the few spins that tumble longest to share their vectors.
inline constexpr std::size_t batch_lanes = 2048;
/// The bytes of the widest vector. Arrays have this many items to spare, so that a loop needs no remainder.
inline constexpr std::size_t spare_lanes = 64;
/// One byte shuffle chooses from a slice of this many entries.
inline constexpr std::size_t slice_size = 16;

/// What is in a cell that is below its reel's height, or in a lane that has no spin. A shuffle gives 0 for it.
inline constexpr std::uint8_t no_symbol = 255;

template <class T>
struct alignas(spare_lanes) PerLane : std::array<T, batch_lanes + spare_lanes> {};

using Plane = PerLane<std::uint8_t>;
using Words = PerLane<std::uint32_t>;
using LaneList = PerLane<std::uint16_t>;

/// Eight bytes of an array. Where a store's address depends on chance, some processors hold back later loads until it
/// is known, so loops with such stores read several items at once.
inline std::uint64_t word_at(const void* items) {
  std::uint64_t word = 0;
  std::memcpy(&word, items, sizeof(word));
  return word;
}

/// Calls `take(item, lane)` for each lane of a list.
template <class Take>
[[gnu::always_inline]] inline void for_each_listed(std::span<const std::uint16_t> lanes, Take take) {
  constexpr std::size_t together = sizeof(std::uint64_t) / sizeof(std::uint16_t);
  std::size_t item = 0;
  for (; item + together <= lanes.size(); item += together) {
    const std::uint64_t read = word_at(&lanes[item]);
#pragma GCC unroll 4
    for (std::size_t next = 0; next < together; ++next) {
      take(item + next, (read >> (16 * next)) & UINT16_MAX);
    }
  }
  for (; item < lanes.size(); ++item) {
    take(item, std::size_t{lanes[item]});
  }
}

/// A table that a byte for each lane can index. It is read a whole slice at a time, and up to a reel's height further.
struct ByteTable {
  static constexpr std::size_t max_size = 256;

  alignas(slice_size) std::array<std::uint8_t, max_size + slice_size> bytes{};
  std::size_t size = 0;
};

}  // namespace longrun::slot::lanes
