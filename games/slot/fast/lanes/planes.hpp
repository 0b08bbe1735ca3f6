#pragma once

// A batch gives each spin a lane, and keeps each thing that it knows in an array with an item for each lane.
//
// Where a store's address depends on chance, some processors hold back later loads until it is known. So long
// calculations store their results in order, and a second, short loop takes those to their places.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace longrun::slot::lanes {

/// Enough for the few spins that tumble longest to share their vectors.
inline constexpr std::size_t batch_lanes = 2048;
/// The bytes of the widest vector. Arrays have this many items to spare, so that a loop needs no remainder.
inline constexpr std::size_t spare_lanes = 64;

template <class T>
struct alignas(spare_lanes) PerLane : std::array<T, batch_lanes + spare_lanes> {};

using Plane = PerLane<std::uint8_t>;
using Words = PerLane<std::uint32_t>;
using LaneList = PerLane<std::uint16_t>;

/// A table that a byte for each lane can index. It is read a whole slice at a time, and up to a reel's height further.
struct ByteList {
  static constexpr std::size_t max_size = 256;

  alignas(64) std::array<std::uint8_t, max_size + 16> bytes{};
  std::size_t size = 0;
};

/// A bit for each lane, from the lowest of the first byte.
using LaneBits = std::array<std::uint8_t, (batch_lanes + spare_lanes) / 8>;

/// The places of the bits that are set in a byte.
template <class Place>
struct BitPlaces {
  alignas(8 * sizeof(Place)) std::array<std::array<Place, 8>, 256> places{};

  constexpr BitPlaces() {
    for (std::size_t byte = 0; byte < places.size(); ++byte) {
      std::size_t count = 0;
      for (Place bit = 0; bit < 8; ++bit) {
        if (((byte >> bit) & 1U) != 0) {
          places[byte][count++] = bit;
        }
      }
    }
  }
};

/// The lanes below `count` whose bits are set, held in `list`.
std::span<const std::uint16_t> list_lanes(const LaneBits& bits, std::size_t count, LaneList& list);

}  // namespace longrun::slot::lanes
