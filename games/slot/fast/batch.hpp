#pragma once

// Kernels play a batch of spins at a time, in short passes with no branch that depends on chance.

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "games/slot/model/limits.hpp"

namespace longrun::slot {

/// Few enough for every pass to stay in the first-level cache.
inline constexpr std::size_t batch_spins = 512;

template <class T>
using PerSpin = std::array<T, batch_spins>;

using SpinBytes = PerSpin<std::uint8_t>;

/// Streams are read this many bytes at a time, so a reel may draw nearly as many stops ahead of the batch.
inline constexpr std::size_t stream_step = 128;

struct ReelStops {
  alignas(64) std::array<std::uint32_t, batch_spins + stream_step> stops;
  /// Shuffles take these as keys, if the strip is so short that they are the whole stops.
  alignas(64) SpinBytes low_bytes;

  std::size_t operator[](std::size_t spin) const { return stops[spin]; }
};
using BatchStops = std::array<ReelStops, max_reels>;

/// Calls `work` with `count`, from 1 to `max_reels`, as a constant, so that loops over the reels unroll.
template <std::size_t tried = 1, class Work>
decltype(auto) with_reel_count(std::size_t count, const Work& work) {
  if constexpr (tried < max_reels) {
    if (count != tried) {
      return with_reel_count<tried + 1>(count, work);
    }
  }
  return work(std::integral_constant<std::size_t, tried>());
}

}  // namespace longrun::slot
