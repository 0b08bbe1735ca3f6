#include "games/slot/fast/lanes/count_sieve.hpp"

#include <algorithm>
#include <bit>

#include "games/slot/fast/batch.hpp"

namespace longrun::slot::lanes {

std::optional<CountSieve> CountSieve::of(const Faces& faces, const LaneReels& reels) {
  const Mode& mode = faces.mode;
  if (!mode.anywhere.in_use() || !reels.are_short() || !faces.is_full ||
      !mode.uses_only<Reels, Heights, Paytable, PayAnywhere, Scatters, MultiplierSymbol, Wilds, SpinMultiplier, Tumble,
                      Triggers>()) {
    return std::nullopt;
  }
  CountSieve sieve;
  sieve.words_.resize(faces.reels);
  bool fits = true;
  for (std::size_t rule = 0; rule < mode.pays.rows.size(); ++rule) {
    const FaceTable counted = faces.table([&](const Tile& tile) { return faces.counts_for(tile, rule); });
    fits = fits && sieve.add_field(faces, reels, counted, mode.pays.rows[rule].by_count);
  }
  for (const Scatter& scatter : mode.scatters.list) {
    fits = fits && sieve.add_field(faces, reels, faces.showing(scatter.symbols), scatter.pays);
  }
  for (const Trigger& trigger : mode.triggers.list) {
    fits = fits && sieve.add_field(faces, reels, faces.showing(trigger.symbols), trigger.awards);
  }
  return fits ? std::optional(std::move(sieve)) : std::nullopt;
}

bool CountSieve::add_field(const Faces& faces, const LaneReels& reels, const FaceTable& counted,
                           const ByCount& values) {
  const auto shift = static_cast<unsigned>(std::bit_width(top_bits_));
  if (shift == 64) {
    return false;
  }
  const std::size_t least = least_count(values);
  if (least == values.size()) {
    return true;
  }
  std::size_t most = 0;
  for (std::size_t reel = 0; reel < faces.reels; ++reel) {
    const ByteList& strip = reels.short_strip(reel);
    std::size_t most_on_reel = 0;
    for (std::size_t stop = 0; stop < strip.size; ++stop) {
      std::size_t shown = 0;
      for (const Face face : std::span(strip.bytes).subspan(stop, faces.rows)) {
        shown += counted.bytes[face];
      }
      words_[reel][stop] += std::uint64_t{shown} << shift;
      most_on_reel = std::max(most_on_reel, shown);
    }
    most += most_on_reel;
  }
  // The field starts `least` short of its top bit, and has room for the most that can show.
  const std::uint64_t top = std::bit_ceil(std::max(least, std::max(most, least) - least + 1));
  for (std::uint64_t& word : words_.front()) {
    word += (top - least) << shift;
  }
  top_bits_ |= top << shift;
  return (top << shift) != 0;
}

void CountSieve::sift(Batch& batch) const {
  with_reel_count(words_.size(), [&](auto reels) { sift_reels<reels()>(batch); });
  std::fill_n(batch.may_count.begin(), batch.count, 0);
}

template <std::size_t reels>
void CountSieve::sift_reels(Batch& batch) const {
  const auto* const words = words_.data();
  const std::uint64_t top_bits = top_bits_;
  const std::size_t count = batch.count;
#pragma GCC unroll 2
  for (std::size_t lane = 0; lane < count; ++lane) {
    std::uint64_t sum = 0;
    for (std::size_t reel = 0; reel < reels; ++reel) {
      sum += words[reel][batch.spins.stops[reel][lane]];
    }
    batch.may_win[0][lane] = (sum & top_bits) != 0 ? 1 : 0;
  }
}

}  // namespace longrun::slot::lanes
