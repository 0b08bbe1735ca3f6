#include "games/slot/rules/spin.hpp"

#include <algorithm>

#include "games/slot/rules/lines.hpp"
#include "games/slot/rules/ways.hpp"

namespace longrun::slot {
namespace {

void add_line_wins(const Machine& machine, const Mode& mode, Spin& spin) {
  std::vector<Symbol> faces(machine.reel_count());
  for (std::size_t line = 0; line < machine.lines.size(); ++line) {
    for (std::size_t reel = 0; reel < faces.size(); ++reel) {
      faces[reel] = spin.window[reel][machine.lines[line][reel]];
    }
    if (const Combination combination = line_win(machine, mode, faces); combination.pay > 0) {
      spin.wins.push_back({.combination = combination, .line = line, .credits = combination.pay * mode.multiplier});
    }
  }
}

void add_ways_wins(const Mode& mode, Spin& spin) {
  for (std::size_t rule = 0; rule < mode.pays.size(); ++rule) {
    WayCount count;
    std::uint64_t ways = 1;
    std::size_t length = 0;
    for (; length < spin.window.size(); ++length) {
      const ColumnCount column = count_in_column(mode, mode.pays[rule].symbol, spin.window[length]);
      if (!column.any()) {
        break;
      }
      count.extend(mode, column);
      ways *= column.naturals + column.wilds;
    }
    if (const std::uint64_t pay = mode.pays[rule].by_length[length]; pay > 0) {
      spin.wins.push_back({.combination = {.kind = Combination::Kind::run, .rule = rule, .count = length, .pay = pay},
                           .ways = ways,
                           .credits = pay * count.multiplied(mode) * mode.multiplier});
    }
  }
}

}  // namespace

std::vector<std::uint32_t> draw_stops(const Mode& mode, Draws& draws) {
  std::vector<std::uint32_t> stops;
  stops.reserve(mode.reels.size());
  for (const Strip& strip : mode.reels) {
    stops.push_back(strip.stop_of(draws.below(strip.total_weight())));
  }
  return stops;
}

std::size_t count_scatters(const Mode& mode, std::span<const Symbol> column) {
  return mode.scatter ? static_cast<std::size_t>(std::ranges::count(column, mode.scatter->symbol)) : 0;
}

Combination scatter_win(const Machine& machine, const Mode& mode, std::size_t scatters) {
  if (!mode.scatter || mode.scatter->pays[scatters] == 0) {
    return {};
  }
  return {.kind = Combination::Kind::scatter, .count = scatters, .pay = mode.scatter->pays[scatters] * machine.bet};
}

Spin evaluate_spin(const Machine& machine, const Mode& mode, std::vector<std::uint32_t> stops) {
  Spin spin{.stops = std::move(stops), .window = Screen(machine.reel_count(), std::vector<Symbol>(machine.rows))};
  for (std::size_t reel = 0; reel < machine.reel_count(); ++reel) {
    for (std::size_t row = 0; row < machine.rows; ++row) {
      spin.window[reel][row] = mode.reels[reel].at(spin.stops[reel], row);
    }
    spin.scatters += count_scatters(mode, spin.window[reel]);
  }
  if (machine.pays_ways()) {
    add_ways_wins(mode, spin);
  } else {
    add_line_wins(machine, mode, spin);
  }
  if (const Combination combination = scatter_win(machine, mode, spin.scatters); combination.pay > 0) {
    spin.wins.push_back({.combination = combination, .credits = combination.pay * mode.multiplier});
  }
  for (const Win& win : spin.wins) {
    spin.credits += win.credits;
  }
  spin.award = mode.award(spin.scatters);
  return spin;
}

}  // namespace longrun::slot
