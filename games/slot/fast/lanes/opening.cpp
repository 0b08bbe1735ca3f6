#include "games/slot/fast/lanes/opening.hpp"

#include <algorithm>

#include "games/slot/fast/lanes/lane_draws.hpp"

namespace longrun::slot::lanes {
namespace {

Drawn drawn_stop(const Strip& strip) {
  std::vector<Drawn::Entry> stops;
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

void choose_bytes(const Choice& choice, std::size_t count, LaneDraws& draws, Plane& plane) {
  if (!choice.is_fixed()) {
    Words values;
    draws.choose(choice, values);
    std::transform(values.begin(), values.begin() + count, plane.begin(),
                   [](std::uint32_t value) { return static_cast<std::uint8_t>(value); });
  }
}

}  // namespace

Opening::Opening(const Faces& faces, const LaneReels& reels, Isa isa)
    : mode_(faces.mode),
      isa_(isa),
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

void Opening::draw(const RoundDraws& draws, Batch& batch) const {
  BatchSpins& spins = batch.spins;
  LaneDraws lanes(draws, spins, isa_);
  Words sets;
  if (!set_.is_fixed()) {
    lanes.choose(set_, sets);
  }
  for (std::size_t reel = 0; reel < tops_.size(); ++reel) {
    if (set_.is_fixed()) {
      lanes.choose(tops_[reel][set_.value_of(0)], spins.tops[reel]);
    } else {
      lanes.choose(tops_[reel], sets, spins.tops[reel]);
    }
  }
  for (std::size_t reel = 0; reel < heights_.size(); ++reel) {
    choose_bytes(heights_[reel], spins.count, lanes, spins.heights[reel]);
  }
  choose_bytes(revealed_, spins.count, lanes, batch.revealed);
  if (!multiplier_.is_fixed()) {
    lanes.choose(multiplier_, spins.multipliers);
  }
  std::fill_n(spins.drawn.begin(), spins.count, lanes.drawn());
  set_fixed(batch);
}

void Opening::set_fixed(Batch& batch) const {
  for (std::size_t reel = 0; reel < heights_.size(); ++reel) {
    fill_if_fixed(heights_[reel], batch.spins.count, batch.spins.heights[reel]);
  }
  fill_if_fixed(revealed_, batch.spins.count, batch.revealed);
}

}  // namespace longrun::slot::lanes
