#include "games/slot/fast/lanes/batch_reels.hpp"

#include <algorithm>
#include <functional>

namespace longrun::slot::lanes {
namespace {

bool has_short_strips(const Layout& layout) {
  const Mode& mode = layout.mode;
  const auto is_short = [](const Strip& strip) { return strip.size() <= ByteTable::max_size; };
  return mode.reels.sets.size() == 1 && layout.symbol_count <= slice_size &&
         std::ranges::all_of(mode.reels.sets.front(), is_short) && std::ranges::all_of(mode.refills.strips, is_short) &&
         (!mode.top_row.strip || is_short(*mode.top_row.strip));
}

// The draw of a stop, which gives `value_of(stop)`.
template <class ValueOf>
Choice choice_on(const Strip& strip, ValueOf value_of) {
  std::vector<Drawn::Entry> entries;
  entries.reserve(strip.size());
  for (std::size_t stop = 0; stop < strip.size(); ++stop) {
    entries.push_back({.value = static_cast<std::uint32_t>(value_of(stop)), .weight = strip.weight(stop)});
  }
  return Choice(Drawn(std::move(entries)));
}

Choice choice_of_symbol(const Strip& strip) {
  return choice_on(strip, [&](std::size_t stop) { return strip.at(stop); });
}

}  // namespace

BatchReels::BatchReels(const Layout& layout, const Passes& passes, Batch& batch, BatchDraws& draws)
    : layout_(layout),
      passes_(passes),
      batch_(batch),
      draws_(draws),
      are_short_(has_short_strips(layout)),
      strips_{.mystery = layout.mode.mystery.symbol.value_or(no_symbol)} {
  add_reels();
  if (mode_.top_row.in_use()) {
    add_top_row();
  }
  if (mode_.heights.are_drawn()) {
    heights_ = std::vector<Choice>(mode_.heights.by_reel.begin(), mode_.heights.by_reel.end());
  }
  const std::size_t tracks = strips_.tracks.size();
  batch.stops.resize(are_short_ ? tracks : 0);
  batch.tops.resize(are_short_ ? 0 : tracks);
  batch.heights.resize(heights_.size());
  batch.gaps.resize(mode_.tumble.in_use() ? tracks : 0);
  batch.won.resize(mode_.tumble.in_use() ? layout.cells() : 0);
  batch.cells.resize(layout.cells());
  std::ranges::for_each(batch.cells, [](Plane& cell) { cell.fill(no_symbol); });
}

void BatchReels::add_reels() {
  const bool is_independent = mode_.independent.in_use();
  first_tops_.resize(layout_.reels);
  tops_.resize(layout_.reels);
  for (std::size_t reel = 0; reel < layout_.reels; ++reel) {
    Track& track = strips_.tracks.emplace_back(Track{.is_independent = is_independent});
    for (std::size_t row = mode_.top_row.cells.rows_on(reel); row < mode_.heights.rows(reel); ++row) {
      track.cells[track.size++] = static_cast<std::uint8_t>((reel * layout_.rows) + row);
    }
    track.strip = track.refill = strips_.short_strips.size();
    for (const std::vector<Strip>& strips : mode_.reels.sets) {
      const std::uint32_t first = first_tops_[reel].emplace_back(add_strip(strips[reel], track));
      tops_[reel].push_back(is_independent ? choice_of_symbol(strips[reel]) : Choice::of_stops(strips[reel], first));
    }
    if (mode_.refills.in_use()) {
      // The stop that is drawn is the first to fall in, so it is as if the reel's top were at the next.
      const Strip& strip = mode_.refills.strips[reel];
      track.refill = strips_.short_strips.size();
      const std::uint32_t first = add_strip(strip, track);
      const auto top_of = [&](std::size_t stop) { return first + ((stop + 1) % strip.size()); };
      refills_.push_back(is_independent ? choice_of_symbol(strip) : choice_on(strip, top_of));
    }
  }
}

// Read from the right, the top row is a reel whose strip runs backward.
void BatchReels::add_top_row() {
  const std::size_t place = strips_.short_strips.size();
  Track& track = strips_.tracks.emplace_back(Track{.strip = place, .refill = place});
  for (std::size_t reel = layout_.reels; reel-- > 0;) {
    if (mode_.top_row.cells.rows_on(reel) != 0) {
      track.cells[track.size++] = static_cast<std::uint8_t>(reel * layout_.rows);
    }
  }
  const Strip& strip = *mode_.top_row.strip;
  const std::uint32_t first = add_strip(Strip({strip.symbols().rbegin(), strip.symbols().rend()}), track);
  const auto top_of = [&](std::size_t stop) {
    return first + strip.size() - 1 - ((stop + track.size - 1) % strip.size());
  };
  tops_.push_back({choice_on(strip, top_of)});
}

std::uint32_t BatchReels::add_strip(const Strip& strip, const Track& track) {
  if (are_short_) {
    ByteTable& table = strips_.short_strips.emplace_back();
    table.size = (track.size + strip.size() - 1) / strip.size() * strip.size();
    for (std::size_t place = 0; place < table.size + track.size; ++place) {
      table.bytes[place] = static_cast<std::uint8_t>(strip.at(place) + (slice_size * strip.at(place, 1)));
    }
    return 0;
  }
  const std::size_t lead = mode_.tumble.in_use() ? (followed_tumbles + 1) * track.size : 0;
  const auto first_top = static_cast<std::uint32_t>(strips_.joined.size() + lead);
  for (std::size_t place = 0; place < lead + strip.size() + max_rows; ++place) {
    strips_.joined.push_back(strip.at(strip.size() - (lead % strip.size()), place));
  }
  return first_top;
}

void BatchReels::draw_stops() {
  if (!set_.is_fixed()) {
    draws_.choose(set_, sets_);
  }
  for (std::size_t track = mode_.independent.in_use() ? layout_.reels : 0; track < tops_.size(); ++track) {
    if (are_short_) {
      draws_.choose(tops_[track].front(), batch_.stops[track]);
    } else if (track == layout_.reels || set_.is_fixed()) {
      draws_.choose(tops_[track][track < layout_.reels ? set_of(0) : 0], batch_.tops[track]);
    } else {
      draws_.choose(tops_[track], sets_, batch_.tops[track]);
    }
  }
}

void BatchReels::take_stops() {
  for (std::size_t reel = 0; reel < layout_.reels; ++reel) {
    const std::span stops = std::span(batch_.spins.stops[reel]).first(batch_.spins.count);
    if (are_short_) {
      passes_.narrow(batch_.spins.stops[reel], stops.size(), batch_.stops[reel]);
    } else {
      std::ranges::transform(stops, batch_.tops[reel].begin(),
                             [first = first_tops_[reel].front()](std::uint32_t stop) { return first + stop; });
    }
  }
}

void BatchReels::draw_heights_and_mystery() {
  for (std::size_t reel = 0; reel < heights_.size(); ++reel) {
    draws_.choose_unless_fixed(heights_[reel], batch_.heights[reel]);
  }
  if (strips_.mystery != no_symbol) {
    draws_.choose_unless_fixed(revealed_, batch_.revealed);
  }
}

void BatchReels::fill() {
  passes_.fill(strips_, batch_);
  if (!mode_.independent.in_use()) {
    return;
  }
  if (heights_.empty()) {
    draw_whole_windows();
  } else {
    draw_cells(batch_.heights, false);
  }
}

void BatchReels::tumble() {
  if (batch_.tumbles == 0 && mode_.refills.in_use() && !mode_.independent.in_use()) {
    draw_refill_stops();
  }
  passes_.tumble(strips_, batch_);
  if (mode_.independent.in_use()) {
    draw_cells(batch_.gaps, mode_.refills.in_use());
  }
}

void BatchReels::set_top(std::size_t track, std::size_t lane, std::uint32_t top) {
  if (are_short_) {
    batch_.stops[track][lane] = static_cast<std::uint8_t>(top);
  } else {
    // Tops do not move with their lanes until the next tumble.
    batch_.tops[track][batch_.has_moved ? batch_.moved_from[lane] : lane] = top;
  }
}

void BatchReels::draw_refill_stops() {
  Plane counts;
  std::transform(batch_.goes_on.begin(), batch_.goes_on.begin() + batch_.count, counts.begin(),
                 [reels = refills_.size()](std::uint8_t goes_on) { return goes_on != 0 ? reels : 0; });
  draws_.draw_ahead(batch_, counts);
  LaneList list;
  const std::span<const std::uint16_t> lanes = passes_.list_set({&counts, 1}, batch_.count, list);
  for (std::size_t reel = 0; reel < refills_.size(); ++reel) {
    draws_.choose_ahead(refills_[reel], lanes, [&](std::size_t lane, std::uint32_t top) { set_top(reel, lane, top); });
  }
}

void BatchReels::draw_whole_windows() {
  const std::size_t count = batch_.count;
  const Symbol mystery = strips_.mystery;
  for (std::size_t reel = 0; reel < layout_.reels; ++reel) {
    const Track& track = strips_.tracks[reel];
    for (const std::size_t cell : std::span(track.cells).first(track.size)) {
      Plane& symbols = batch_.cells[cell];
      if (set_.is_fixed()) {
        draws_.choose(tops_[reel][set_of(0)], symbols);
      } else {
        Words drawn;
        draws_.choose(tops_[reel], sets_, drawn);
        passes_.narrow(drawn, count, symbols);
      }
      std::transform(symbols.begin(), symbols.begin() + (mystery != no_symbol ? count : 0), batch_.revealed.begin(),
                     symbols.begin(), [=](Symbol shown, Symbol hidden) { return shown == mystery ? hidden : shown; });
    }
  }
}

void BatchReels::draw_cells(std::span<const Plane> counts, bool are_refills) {
  const std::size_t count = batch_.count;
  Plane total;
  std::copy_n(counts.front().begin(), count, total.begin());
  for (const Plane& on_reel : counts.subspan(1, layout_.reels - 1)) {
    std::transform(total.begin(), total.begin() + count, on_reel.begin(), total.begin(), std::plus());
  }
  draws_.draw_ahead(batch_, total);
  LaneList list;
  for (std::size_t reel = 0; reel < layout_.reels; ++reel) {
    const Plane& rows = counts[reel];
    // Each sweep draws one row in the lanes that need it, so that no branch depends on chance.
    for (std::size_t row = 0, open = passes_.list_set({&rows, 1}, count, list).size(); open > 0; ++row) {
      open = draw_row(reel, row, are_refills, rows, std::span(list).first(open));
    }
  }
}

[[gnu::flatten]] std::size_t BatchReels::draw_row(std::size_t reel, std::size_t row, bool are_refills,
                                                  const Plane& rows, std::span<std::uint16_t> lanes) {
  Plane& cell = batch_.cells[strips_.tracks[reel].cells[row]];
  std::size_t open = 0;
  const auto take = [&, mystery = strips_.mystery](std::size_t lane, std::uint32_t symbol) {
    lanes[open] = static_cast<std::uint16_t>(lane);
    open += rows[lane] > row + 1 ? 1U : 0U;
    cell[lane] = symbol == mystery ? batch_.revealed[lane] : static_cast<Symbol>(symbol);
  };
  if (are_refills || set_.is_fixed()) {
    draws_.choose_ahead(are_refills ? refills_[reel] : tops_[reel][set_of(0)], lanes, take);
    return open;
  }
  for (const std::uint16_t lane : lanes) {
    draws_.choose_ahead(tops_[reel][sets_[batch_.has_moved ? batch_.spin_of(lane) : lane]], {&lane, 1}, take);
  }
  return open;
}

}  // namespace longrun::slot::lanes
