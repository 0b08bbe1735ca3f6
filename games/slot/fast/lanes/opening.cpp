#include "games/slot/fast/lanes/opening.hpp"

#include <algorithm>

namespace longrun::slot::lanes {
namespace {

Drawn drawn_stop(const Strip& strip) {
  std::vector<Drawn::Entry> stops;
  stops.reserve(strip.size());
  for (std::uint32_t stop = 0; stop < strip.size(); ++stop) {
    stops.push_back({.value = stop, .weight = strip.weight(stop)});
  }
  return Drawn(std::move(stops));
}

void fill_if_fixed(const Choice& choice, std::size_t count, Plane& plane) {
  if (choice.is_fixed()) {
    std::fill_n(plane.begin(), count, static_cast<std::uint8_t>(choice.value_of(0)));
  }
}

void choose_unless_fixed(const Choice& choice, LaneDraws& draws, Plane& plane) {
  if (!choice.is_fixed()) {
    draws.choose(choice, plane);
  }
}

}  // namespace

Opening::Opening(const Faces& faces, const LaneReels& reels)
    : mode_(faces.mode),
      has_short_strips_(reels.are_short()),
      is_full_(faces.is_full),
      set_(mode_.reels.choice),
      tops_(faces.reels),
      heights_(mode_.heights.by_reel.begin(), mode_.heights.by_reel.end()),
      revealed_(mode_.mystery.reveals,
                [&](std::uint32_t symbol) { return faces.of({.symbol = static_cast<Symbol>(symbol)}); }),
      multiplier_(mode_.multiplier.value) {
  for (std::size_t reel = 0; reel < faces.reels; ++reel) {
    for (std::size_t set = 0; set < mode_.reels.sets.size(); ++set) {
      tops_[reel].emplace_back(drawn_stop(mode_.reels.sets[set][reel]),
                               [&](std::uint32_t stop) { return reels.first_top(set, reel) + stop; });
    }
  }
}

void Opening::draw(LaneDraws& lanes, Batch& batch) const {
  BatchSpins& spins = batch.spins;
  Words sets;
  if (!set_.is_fixed()) {
    lanes.choose(set_, sets);
  }
  for (std::size_t reel = 0; reel < tops_.size(); ++reel) {
    if (has_short_strips_) {
      lanes.choose(tops_[reel].front(), spins.stops[reel]);
    } else if (set_.is_fixed()) {
      lanes.choose(tops_[reel][set_.value_of(0)], spins.tops[reel]);
    } else {
      lanes.choose(tops_[reel], sets, spins.tops[reel]);
    }
  }
  for (std::size_t reel = 0; reel < heights_.size(); ++reel) {
    choose_unless_fixed(heights_[reel], lanes, spins.heights[reel]);
  }
  choose_unless_fixed(revealed_, lanes, batch.revealed);
  if (!multiplier_.is_fixed()) {
    lanes.choose(multiplier_, spins.multipliers);
  }
  set_fixed(batch);
}

void Opening::set_fixed(Batch& batch) const {
  for (std::size_t reel = 0; !is_full_ && reel < heights_.size(); ++reel) {
    fill_if_fixed(heights_[reel], batch.spins.count, batch.spins.heights[reel]);
  }
  if (mode_.mystery.in_use()) {
    fill_if_fixed(revealed_, batch.spins.count, batch.revealed);
  }
}

}  // namespace longrun::slot::lanes
