#pragma once

// Kernels play a batch of spins at a time, in short passes with no branch that depends on chance.

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "games/slot/machine.hpp"

namespace longrun::slot {

/// Few enough for every pass to stay in the first-level cache.
inline constexpr std::size_t batch_spins = 512;

template <class T>
using PerSpin = std::array<T, batch_spins>;

/// Where a store's address depends on chance, later loads may have to wait for it. Loops that store in that way first
/// load this many items.
inline constexpr std::size_t load_ahead = 8;
static_assert(batch_spins % load_ahead == 0);

/// A stop, with a byte that the kernel wants to know of it and can have without a second look-up.
class TaggedStop {
 public:
  static constexpr std::size_t stop_limit = std::size_t{1} << 24U;

  TaggedStop() = default;
  TaggedStop(std::size_t stop, std::uint8_t tag) : bits_(static_cast<std::uint32_t>(stop << 8U) | tag) {}

  [[nodiscard]] std::size_t stop() const { return bits_ >> 8U; }
  [[nodiscard]] std::uint32_t tag() const { return bits_ & 0xffU; }

 private:
  std::uint32_t bits_ = 0;
};

/// Streams are read this many bytes at a time, so a reel may draw nearly as many stops ahead of the batch.
inline constexpr std::size_t stream_step = 128;

using ReelStops = std::array<TaggedStop, batch_spins + stream_step>;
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
