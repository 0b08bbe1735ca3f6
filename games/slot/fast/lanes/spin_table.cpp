#include "games/slot/fast/lanes/spin_table.hpp"

#include <algorithm>

#include "games/slot/play/play_spin.hpp"

namespace longrun::slot::lanes {
namespace {

constexpr std::size_t max_table_windows = std::size_t{1} << 18U;
constexpr std::uint32_t unseen_window = 1;

struct LastWin final : SpinObserver {
  explicit LastWin(Combination* last) : won(last) {}
  void on_win(const Spin& /*spin*/, const Win& win) override { *won = win.combination; }

  Combination* won;
};

bool is_decided_by_stops(const Mode& mode) {
  const auto is_fixed = [](const Wild& wild) { return std::ranges::all_of(wild.multipliers, &Drawn::is_fixed); };
  return mode.uses_only<Reels, Heights, Paytable, Lines, Patterns, Scatters, Wilds, ExpandingWilds, SpinMultiplier,
                        Triggers>() &&
         mode.reels.sets.size() == 1 && !mode.heights.are_drawn() && mode.multiplier.value.is_fixed() &&
         std::ranges::all_of(mode.wilds.list, is_fixed);
}

}  // namespace

std::optional<SpinTable> SpinTable::of(const Layout& layout, const Passes& passes) {
  const Mode& mode = layout.mode;
  if ((!mode.patterns.in_use() && mode.lines.paths.size() != 1) || !is_decided_by_stops(mode)) {
    return std::nullopt;
  }
  SpinTable table(mode, passes);
  std::size_t windows = 1;
  for (const Strip& strip : mode.reels.sets.front()) {
    const std::size_t rows = mode.heights.rows(table.parts_.size());
    std::map<std::vector<Symbol>, std::size_t> columns;
    std::vector<std::uint32_t>& parts = table.parts_.emplace_back();
    for (std::size_t stop = 0; stop < strip.size() && columns.size() * windows <= max_table_windows; ++stop) {
      const std::span shown = strip.view_from(stop).first(rows);
      const std::size_t column = columns.try_emplace({shown.begin(), shown.end()}, columns.size()).first->second;
      parts.push_back(static_cast<std::uint32_t>(column * windows));
    }
    if (windows *= columns.size(); windows > max_table_windows) {
      return std::nullopt;
    }
    table.stops_.push_back(Choice::of_stops(strip));
  }
  table.windows_.assign(windows, unseen_window);
  return table;
}

void SpinTable::draw_stops(BatchDraws& draws, BatchSpins& spins) const {
  for (std::size_t reel = 0; reel < stops_.size(); ++reel) {
    draws.choose(stops_[reel], spins.stops[reel]);
  }
}

void SpinTable::play(BatchSpins& spins) {
  const std::size_t count = spins.count;
  Words windows;
  std::fill_n(windows.begin(), count, 0);
  for (std::size_t reel = 0; reel < parts_.size(); ++reel) {
    const std::uint32_t* const parts = parts_[reel].data();
    const Words& stops = spins.stops[reel];
#pragma GCC unroll 4
    for (std::size_t spin = 0; spin < count; ++spin) {
      windows[spin] += parts[stops[spin]];
    }
  }
  std::uint32_t* const known = windows_.data();
  std::uint32_t* const found = found_.data();
  Plane has_record;
  for (std::size_t spin = 0; spin < count; ++spin) {
    std::uint32_t& result = known[windows[spin]];
    if (result == unseen_window) [[unlikely]] {
      result = learn(spins, spin);
    }
    found[spin] = result;
  }
  std::transform(found, found + count, has_record.begin(), [](std::uint32_t result) { return result != 0; });
  spins.recorded_count = passes_->list_set({&has_record, 1}, count, spins.recorded).size();
  std::fill_n(spins.has_details.begin(), spins.recorded_count, 0);
  std::fill_n(spins.tumbles.begin(), spins.recorded_count, 0);
  const Result* const results = results_.data();
  for (std::size_t place = 0, end = spins.recorded_count; place < end; ++place) {
    const Result& result = results[found[place] = found[spins.recorded[place]]];
    spins.credits[place] = result.credits;
    if (result.has_award) [[unlikely]] {
      spins.add_details(place).is_handed_over = true;
    }
  }
}

std::uint32_t SpinTable::learn(const BatchSpins& spins, std::size_t spin) {
  Awards awards;
  Result result;
  result.credits = play_given_stops(*mode_, spins, spin, awards, &result.won).credits;
  result.has_award = !awards.empty();
  const auto [place, is_new] = places_.try_emplace(result, static_cast<std::uint32_t>(results_.size()));
  if (is_new) {
    results_.push_back(result);
  }
  return place->second;
}

SpinResult play_given_stops(const Mode& mode, const BatchSpins& spins, std::size_t spin, Awards& awards,
                            Combination* last_win) {
  std::array<std::uint32_t, max_reels> stops{};
  std::ranges::transform(spins.stops, stops.begin(), [&](const Words& reel) { return reel[spin]; });
  ScriptedDraws no_draws({});
  LastWin observer(last_win);
  return play_spin(mode, {.draws = no_draws,
                          .awards = awards,
                          .observer = last_win != nullptr ? &observer : nullptr,
                          .given_stops = std::span(stops).first(spins.stops.size())});
}

}  // namespace longrun::slot::lanes
