#pragma once

#include <span>
#include <vector>

#include "games/slot/fast/batch.hpp"
#include "games/slot/model/strip.hpp"
#include "longrun/engine/stream.hpp"

namespace longrun::slot {

/// Turns a stream's bytes into one reel's stops, just as `StreamDraws` and `Strip::stop_of` would.
class StopTable {
 public:
  explicit StopTable(const Strip& strip);

  [[nodiscard]] std::size_t bytes_a_try() const;

  /// Writes the stop of each accepted try, and returns how many. `stops` needs room for every try.
  std::size_t convert(Isa isa, std::span<const std::uint8_t> bytes, std::uint32_t* stops) const;

 private:
  [[nodiscard]] std::uint32_t search(std::uint32_t draw) const;

  std::uint32_t range_;
  /// For light weights, the stop of each draw. With no weights, a draw is its stop.
  std::vector<std::uint32_t> by_draw_;
  /// For weights too heavy to list each draw: the first stop that `draw >> guide_shift_` can mean, and the draw at
  /// which each stop ends.
  std::vector<std::uint32_t> guide_;
  std::vector<std::uint32_t> ends_;
  unsigned guide_shift_ = 0;
};

/// The endless stops of a set of reels in one block, a batch at a time.
class StopSource {
 public:
  StopSource(std::span<const StopTable> reels, Block block, std::uint64_t first_purpose, Isa isa);

  const BatchStops& next();

 private:
  std::span<const StopTable> reels_;
  std::vector<Stream> streams_;
  std::array<std::size_t, max_reels> drawn_ahead_{};
  Isa isa_;
  BatchStops stops_;
  alignas(64) PerSpin<std::uint32_t> words_{};
};

}  // namespace longrun::slot
