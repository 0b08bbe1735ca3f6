#include "games/slot/kernel/stop_source.hpp"

#include <algorithm>
#include <cstring>

#include "engine/src/rejection.hpp"

namespace longrun::slot {
namespace {

// With this many cells of the guide to a stop, a search seldom takes a step.
constexpr std::size_t guide_cells_a_stop = 32;
constexpr std::size_t most_guide_cells = std::size_t{1} << 18U;

// Here and below, a rejected try is written too, and the next one overwrites it.
std::size_t convert_bytes(std::span<const std::uint8_t> bytes, std::uint32_t limit, const TaggedStop* by_byte,
                          TaggedStop* stops) {
  std::size_t count = 0;
#pragma GCC unroll 8
  for (const std::uint32_t byte : bytes) {
    stops[count] = by_byte[byte];
    count += byte < limit ? 1 : 0;
  }
  return count;
}

template <class Bits, class StopOf>
std::size_t convert_products(std::span<const std::uint8_t> bytes, std::uint32_t range, StopOf stop_of,
                             TaggedStop* stops) {
  constexpr unsigned bit_count = 8 * sizeof(Bits);
  const std::uint32_t floor = product_floor(range, bit_count);
  std::size_t count = 0;
  for (std::size_t start = 0; start < bytes.size(); start += sizeof(Bits)) {
    Bits bits = 0;
    std::memcpy(&bits, &bytes[start], sizeof(Bits));
    const std::uint64_t product = std::uint64_t{bits} * range;
    stops[count] = stop_of(static_cast<std::uint32_t>(product >> bit_count));
    count += static_cast<Bits>(product) >= floor ? 1 : 0;
  }
  return count;
}

}  // namespace

StopTable::StopTable(const Strip& strip, const std::function<std::uint8_t(std::size_t stop)>& tag_of)
    : range_(strip.total_weight()) {
  if (range_ < half_word_values || !strip.is_weighted()) {
    for (std::size_t stop = 0; stop < strip.size(); ++stop) {
      stops_.insert(stops_.end(), strip.weight(stop), TaggedStop(stop, tag_of(stop)));
    }
    while (stops_.size() < byte_values) {
      stops_.push_back(stops_[stops_.size() - range_]);
    }
    return;
  }
  std::uint32_t end = 0;
  for (std::size_t stop = 0; stop < strip.size(); ++stop) {
    stops_.emplace_back(stop, tag_of(stop));
    ends_.push_back(end += strip.weight(stop));
  }
  while (range_ >> guide_shift_ > std::min(guide_cells_a_stop * strip.size(), most_guide_cells)) {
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

TaggedStop StopTable::search(std::uint32_t draw) const {
  std::size_t stop = guide_[draw >> guide_shift_];
  while (ends_[stop] <= draw) {
    ++stop;
  }
  return stops_[stop];
}

std::size_t StopTable::convert(std::span<const std::uint8_t> bytes, TaggedStop* stops) const {
  if (!guide_.empty()) {
    const auto searched = [this](std::uint32_t draw) { return search(draw); };
    return convert_products<std::uint32_t>(bytes, range_, searched, stops);
  }
  const auto listed = [by_draw = stops_.data()](std::uint32_t draw) { return by_draw[draw]; };
  switch (bytes_a_try()) {
    case 1:
      return convert_bytes(bytes, byte_limit(range_), stops_.data(), stops);
    case 2:
      return convert_products<std::uint16_t>(bytes, range_, listed, stops);
    default:
      return convert_products<std::uint32_t>(bytes, range_, listed, stops);
  }
}

StopSource::StopSource(std::span<const StopTable> reels, Block block, std::uint64_t first_purpose, Isa isa)
    : reels_(reels) {
  streams_.reserve(reels.size());
  for (std::size_t reel = 0; reel < reels.size(); ++reel) {
    streams_.emplace_back(block, first_purpose + reel, isa);
  }
}

const BatchStops& StopSource::next() {
  for (std::size_t reel = 0; reel < reels_.size(); ++reel) {
    TaggedStop* const stops = stops_[reel].data();
    std::size_t count = drawn_ahead_[reel];
    std::copy_n(stops + batch_spins, count, stops);
    while (count < batch_spins) {
      const std::size_t steps = (((batch_spins - count) * reels_[reel].bytes_a_try()) + stream_step - 1) / stream_step;
      const std::span words = std::span(words_).first(steps * stream_step / sizeof(std::uint32_t));
      streams_[reel].fill(words);
      count += reels_[reel].convert({reinterpret_cast<const std::uint8_t*>(words.data()), words.size_bytes()},
                                    stops + count);
    }
    drawn_ahead_[reel] = count - batch_spins;
  }
  return stops_;
}

}  // namespace longrun::slot
