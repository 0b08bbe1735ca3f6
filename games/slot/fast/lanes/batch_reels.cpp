#include "games/slot/fast/lanes/batch_reels.hpp"

#include <algorithm>

namespace longrun::slot::lanes {

BatchReels::BatchReels(const Layout& layout, Batch& batch)
    : strips_{.rows = layout.rows,
              .is_full = layout.is_full,
              .mystery = layout.mode.mystery.symbol.value_or(no_symbol)},
      set_(layout.mode.reels.choice),
      tops_(layout.reels),
      revealed_(layout.mode.mystery.reveals) {
  const Mode& mode = layout.mode;
  const bool are_short =
      mode.reels.sets.size() == 1 && layout.symbol_count <= slice_size &&
      std::ranges::all_of(mode.reels.sets[0], [](const Strip& strip) { return strip.size() <= ByteTable::max_size; });
  for (const std::vector<Strip>& strips : mode.reels.sets) {
    for (std::size_t reel = 0; reel < layout.reels; ++reel) {
      if (are_short) {
        add_short_strip(strips[reel]);
      }
      first_tops_.push_back(are_short ? 0 : add_joined_strip(strips[reel], mode.tumble.in_use()));
      tops_[reel].push_back(Choice::of_stops(strips[reel], first_tops_.back()));
    }
  }
  if (!layout.is_full) {
    heights_ = std::vector<Choice>(mode.heights.by_reel.begin(), mode.heights.by_reel.end());
  }
  batch.stops.resize(are_short ? layout.reels : 0);
  batch.tops.resize(are_short ? 0 : layout.reels);
  batch.heights.resize(heights_.size());
  batch.cells.resize(layout.cells());
  batch.won.resize(mode.tumble.in_use() ? layout.cells() : 0);
}

void BatchReels::add_short_strip(const Strip& strip) {
  ByteTable& table = strips_.short_strips.emplace_back();
  table.size = (strips_.rows + strip.size() - 1) / strip.size() * strip.size();
  for (std::size_t place = 0; place < table.size + strips_.rows; ++place) {
    table.bytes[place] = static_cast<std::uint8_t>(strip.at(place) + (slice_size * strip.at(place, 1)));
  }
}

std::uint32_t BatchReels::add_joined_strip(const Strip& strip, bool tumbles) {
  const std::size_t lead = tumbles ? (followed_tumbles + 1) * strips_.rows : 0;
  const auto first_top = static_cast<std::uint32_t>(strips_.joined.size() + lead);
  for (std::size_t place = 0; place < lead + strip.size() + max_rows; ++place) {
    strips_.joined.push_back(strip.at(strip.size() - (lead % strip.size()), place));
  }
  return first_top;
}

void BatchReels::draw_stops(BatchDraws& draws, Batch& batch) const {
  Words sets;
  if (!set_.is_fixed()) {
    draws.choose(set_, sets);
  }
  for (std::size_t reel = 0; reel < tops_.size(); ++reel) {
    if (are_short()) {
      draws.choose(tops_[reel].front(), batch.stops[reel]);
    } else if (set_.is_fixed()) {
      draws.choose(tops_[reel][set_.value_of(0)], batch.tops[reel]);
    } else {
      draws.choose(tops_[reel], sets, batch.tops[reel]);
    }
  }
}

void BatchReels::take_stops(Batch& batch) const {
  for (std::size_t reel = 0; reel < tops_.size(); ++reel) {
    const std::span stops = std::span(batch.spins.stops[reel]).first(batch.spins.count);
    if (are_short()) {
      std::ranges::transform(stops, batch.stops[reel].begin(),
                             [](std::uint32_t stop) { return static_cast<std::uint8_t>(stop); });
    } else {
      std::ranges::transform(stops, batch.tops[reel].begin(),
                             [first = first_tops_[reel]](std::uint32_t stop) { return first + stop; });
    }
  }
}

void BatchReels::draw_heights_and_mystery(BatchDraws& draws, Batch& batch) const {
  for (std::size_t reel = 0; reel < heights_.size(); ++reel) {
    draws.choose_unless_fixed(heights_[reel], batch.heights[reel]);
  }
  if (strips_.mystery != no_symbol) {
    draws.choose_unless_fixed(revealed_, batch.revealed);
  }
}

}  // namespace longrun::slot::lanes
