#include "games/slot/fast/stop_source.hpp"

#include <algorithm>

#include "engine/random/rejection.hpp"
#include "games/slot/fast/bulk_draws.hpp"

namespace longrun::slot {
namespace {

// With this many cells of the guide to a stop, a search seldom takes a step.
constexpr std::size_t guide_cells_a_stop = 32;
constexpr std::size_t max_guide_cells = std::size_t{1} << 18U;

}  // namespace

StopTable::StopTable(const Strip& strip) : range_(strip.total_weight()) {
  if (!strip.is_weighted()) {
    return;
  }
  if (range_ < half_word_values) {
    for (std::uint32_t stop = 0; stop < strip.size(); ++stop) {
      by_draw_.insert(by_draw_.end(), strip.weight(stop), stop);
    }
    return;
  }
  std::uint32_t end = 0;
  for (std::size_t stop = 0; stop < strip.size(); ++stop) {
    ends_.push_back(end += strip.weight(stop));
  }
  while (range_ >> guide_shift_ > std::min(guide_cells_a_stop * strip.size(), max_guide_cells)) {
    ++guide_shift_;
  }
  for (std::uint32_t cell = 0; cell <= (range_ - 1) >> guide_shift_; ++cell) {
    guide_.push_back(strip.stop_of(cell << guide_shift_));
  }
}

std::size_t StopTable::bytes_a_try() const {
  if (range_ <= byte_values) {
    return 1;
  }
  return range_ < half_word_values ? 2 : 4;
}

std::uint32_t StopTable::search(std::uint32_t draw) const {
  std::uint32_t stop = guide_[draw >> guide_shift_];
  while (ends_[stop] <= draw) {
    ++stop;
  }
  return stop;
}

std::size_t StopTable::convert(Isa isa, std::span<const std::uint8_t> bytes, std::uint32_t* stops) const {
  const std::span draws(stops, draw_in_bulk(isa, bytes, range_, stops));
  if (!by_draw_.empty()) {
#pragma GCC unroll 8
    for (std::uint32_t& draw : draws) {
      draw = by_draw_[draw];
    }
  } else if (!guide_.empty()) {
    for (std::uint32_t& draw : draws) {
      draw = search(draw);
    }
  }
  return draws.size();
}

StopSource::StopSource(std::span<const StopTable> reels, Block block, std::uint64_t first_purpose, Isa isa)
    : reels_(reels), isa_(isa) {
  streams_.reserve(reels.size());
  for (std::size_t reel = 0; reel < reels.size(); ++reel) {
    streams_.emplace_back(block, first_purpose + reel, isa);
  }
}

const BatchStops& StopSource::next() {
  for (std::size_t reel = 0; reel < reels_.size(); ++reel) {
    std::uint32_t* const stops = stops_[reel].stops.data();
    std::size_t count = drawn_ahead_[reel];
    std::copy_n(stops + batch_spins, count, stops);
    while (count < batch_spins) {
      const std::size_t steps = (((batch_spins - count) * reels_[reel].bytes_a_try()) + stream_step - 1) / stream_step;
      const std::span words = std::span(words_).first(steps * stream_step / sizeof(std::uint32_t));
      streams_[reel].fill(words);
      count += reels_[reel].convert(isa_, {reinterpret_cast<const std::uint8_t*>(words.data()), words.size_bytes()},
                                    stops + count);
    }
    drawn_ahead_[reel] = count - batch_spins;
    take_bytes(isa_, SpinWords(stops, batch_spins), 0, stops_[reel].low_bytes);
  }
  return stops_;
}

}  // namespace longrun::slot
