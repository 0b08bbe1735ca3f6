#include "games/slot/fast/lanes/sieves.hpp"

#include <algorithm>
#include <bit>

namespace longrun::slot::lanes {
namespace {

// Nothing happens on a window that has none of these. The result is empty if that cannot be said of any.
std::optional<std::vector<Sighting>> needed_sightings(const Layout& layout) {
  const Mode& mode = layout.mode;
  std::vector<Sighting> needed;
  for (std::size_t rule = 0; rule < mode.pays.rows.size(); ++rule) {
    if (!mode.lines.in_use() && !mode.ways.in_use()) {
      needed.push_back({.symbols = layout.counting_for(rule), .least = least_count(mode.pays.rows[rule].by_count)});
      continue;
    }
    needed.push_back(layout.shortest_run(rule, false));
    if (mode.lines.both_directions) {
      needed.push_back(layout.shortest_run(rule, true));
    }
  }
  for (const Scatter& scatter : mode.scatters.list) {
    if (const std::optional<Sighting> sighting = sighting_of(scatter)) {
      needed.push_back(*sighting);
    }
  }
  for (const Trigger& trigger : mode.triggers.list) {
    needed.push_back(sighting_of(trigger));
  }
  for (const SymbolSet& symbols : {mode.cash.collectors, mode.meter.symbols}) {
    if (symbols.any()) {
      needed.push_back({.symbols = symbols});
    }
  }
  for (const Cue& cue : layout.cues) {
    if (!cue.needs_win && cue.sightings.empty()) {
      return std::nullopt;
    }
    if (!cue.needs_win) {
      needed.push_back(cue.sightings.front());
    }
  }
  return needed;
}

}  // namespace

CueSieve::CueSieve(const Layout& layout, const Passes& passes) : lines_(layout.mode.lines.paths), passes_(passes) {
  for (const Cue& cue : layout.cues) {
    Conditions& conditions =
        cues_.emplace_back(Conditions{.is_on_one_line = cue.is_on_one_line, .needs_win = cue.needs_win});
    for (const Sighting& sighting : cue.sightings) {
      conditions.sightings.emplace_back(layout, sighting);
    }
    if (cue.chance) {
      std::vector<Drawn::Entry> entries = cue.chance->entries();
      std::ranges::for_each(entries, [](Drawn::Entry& entry) { entry.value = std::min(entry.value, 1U); });
      conditions.chance = chances_.size();
      chances_.emplace_back(Drawn(std::move(entries)));
    }
  }
  came_up_.resize(chances_.size());
}

void CueSieve::draw_chances(BatchDraws& draws) {
  for (std::size_t chance = 0; chance < chances_.size(); ++chance) {
    draws.choose(chances_[chance], came_up_[chance]);
  }
}

void CueSieve::sift(Batch& batch, bool needing_wins) const {
  const std::size_t count = batch.count;
  for (const Conditions& cue : cues_) {
    if (cue.needs_win != needing_wins) {
      continue;
    }
    Plane is_met;
    if (cue.chance) {
      std::copy_n(came_up_[*cue.chance].begin(), count, is_met.begin());
    } else {
      std::fill_n(is_met.begin(), count, 1);
    }
    for (const SightingTable& sighting : cue.sightings) {
      Plane seen;
      passes_.sight(sighting, batch, seen);
      for (std::size_t lane = 0; lane < count; ++lane) {
        is_met[lane] = std::min(is_met[lane], seen[lane]);
      }
    }
    if (cue.is_on_one_line) {
      passes_.sight_on_lines(cue.sightings, lines_, is_met, batch);
      continue;
    }
    for (std::size_t lane = 0; lane < count; ++lane) {
      batch.cued[lane] |= is_met[lane];
    }
  }
}

std::optional<FirstWindowSieve> FirstWindowSieve::of(const Layout& layout) {
  const Mode& mode = layout.mode;
  const std::optional<std::vector<Sighting>> needed = needed_sightings(layout);
  if (!needed || !layout.shows_strips() || mode.expanding_symbol.in_use()) {
    return std::nullopt;
  }
  FirstWindowSieve sieve;
  sieve.words_.resize(layout.reels);
  const bool fits = std::ranges::all_of(*needed, [&](const Sighting& field) { return sieve.add_field(layout, field); });
  return fits ? std::optional(std::move(sieve)) : std::nullopt;
}

bool FirstWindowSieve::add_field(const Layout& layout, const Sighting& sighting) {
  const auto shift = static_cast<unsigned>(std::bit_width(top_bits_));
  if (shift == 64) {
    return false;
  }
  std::size_t most = 0;
  for (const std::size_t reel : SetBits{sighting.reels & ((1U << layout.reels) - 1)}) {
    const Strip& strip = layout.mode.reels.sets.front()[reel];
    std::size_t most_on_reel = 0;
    for (std::size_t stop = 0; stop < strip.size(); ++stop) {
      const auto shown = static_cast<std::size_t>(std::ranges::count_if(
          strip.view_from(stop).first(layout.rows), [&](Symbol symbol) { return sighting.symbols[symbol]; }));
      const std::size_t count = std::min(shown, sighting.counts_reels ? 1 : max_rows);
      words_[reel][stop] += std::uint64_t{count} << shift;
      most_on_reel = std::max(most_on_reel, count);
    }
    most += most_on_reel;
  }
  // The field starts `least` short of its top bit, and has room for the most that can show.
  const std::size_t least = sighting.least;
  const std::uint64_t top = std::bit_ceil(std::max(least, std::max(most, least) - least + 1));
  for (std::uint64_t& word : words_.front()) {
    word += (top - least) << shift;
  }
  top_bits_ |= top << shift;
  return (top << shift) != 0;
}

void FirstWindowSieve::sift(Batch& batch) const { sift_reels(batch); }

template <std::size_t reels>
void FirstWindowSieve::sift_reels(Batch& batch) const {
  if constexpr (reels < max_reels) {
    if (words_.size() != reels) {
      sift_reels<reels + 1>(batch);
      return;
    }
  }
  const auto* const words = words_.data();
  const Plane* const stops = batch.stops.data();
  Plane& may_win = batch.may_win.front();
  const std::uint64_t top_bits = top_bits_;
#pragma GCC unroll 2
  for (std::size_t lane = 0, count = batch.count; lane < count; ++lane) {
    std::uint64_t sum = 0;
    for (std::size_t reel = 0; reel < reels; ++reel) {
      sum += words[reel][stops[reel][lane]];
    }
    may_win[lane] = (sum & top_bits) != 0 ? 1 : 0;
  }
}

}  // namespace longrun::slot::lanes
