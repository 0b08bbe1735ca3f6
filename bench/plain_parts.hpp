#pragma once

// What the plain loops of slots with features share. Their sizes and rules are written in, and they copy only the
// strips, the pays and the weights from their game.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "games/slot/machine/machine.hpp"

namespace longrun::bench {

inline constexpr std::size_t plain_symbols = 16;

inline std::uint8_t symbol_named(const slot::Machine& machine, const char* name) {
  return static_cast<std::uint8_t>(std::ranges::find(machine.symbols, name) - machine.symbols.begin());
}

template <class Below>
std::uint32_t draw_weighted(const slot::Drawn& table, const Below& below) {
  std::uint32_t draw = below(table.total_weight());
  for (const slot::Drawn::Entry& entry : table.entries()) {
    if (draw < entry.weight) {
      return entry.value;
    }
    draw -= entry.weight;
  }
  return 0;
}

/// The numbers of one kind of spin.
template <std::size_t reels, std::size_t rows>
struct PlainTables {
  using ByCount = std::array<std::uint64_t, (reels * rows) + 1>;

  explicit PlainTables(const slot::Mode& mode) : paying_symbols(mode.pays.rows.size()) {
    for (std::size_t reel = 0; reel < reels; ++reel) {
      const slot::Strip& strip = mode.reels.sets.front()[reel];
      lengths[reel] = strip.size();
      for (std::size_t place = 0; place < strip.size() + rows; ++place) {
        strips[reel].push_back(strip.at(place));
      }
    }
    for (const slot::PayRow& row : mode.pays.rows) {
      std::ranges::copy(row.by_count, pays[row.symbol].begin());
    }
    if (mode.scatters.in_use()) {
      std::ranges::copy(mode.scatters.list.front().pays, scatter_pays.begin());
    }
    if (mode.triggers.in_use()) {
      std::ranges::copy(mode.triggers.list.front().awards, awards.begin());
    }
  }

  /// Each strip runs on round to its start.
  std::array<std::vector<std::uint8_t>, reels> strips;
  std::array<std::size_t, reels> lengths{};
  /// The symbols that pay come first.
  std::size_t paying_symbols;
  std::array<ByCount, plain_symbols> pays{};
  ByCount scatter_pays{};
  ByCount awards{};
};

template <std::size_t reels, std::size_t rows>
struct PlainWindow {
  using Tables = PlainTables<reels, rows>;
  using Marks = std::array<std::array<bool, rows>, reels>;

  template <class Below>
  PlainWindow(const Tables& tables, const Below& below) {
    for (std::size_t reel = 0; reel < reels; ++reel) {
      stops[reel] = below(tables.lengths[reel]);
      for (std::size_t row = 0; row < rows; ++row) {
        cells[reel][row] = tables.strips[reel][stops[reel] + row];
      }
    }
  }

  [[nodiscard]] std::size_t count(std::uint8_t symbol) const {
    std::size_t found = 0;
    for (const auto& column : cells) {
      found += static_cast<std::size_t>(std::ranges::count(column, symbol));
    }
    return found;
  }

  void tumble_reel(const Tables& tables, const Marks& won, std::size_t reel, std::size_t height) {
    std::size_t gaps = height;
    for (std::size_t row = height; row-- > 0;) {
      if (!won[reel][row]) {
        cells[reel][--gaps] = cells[reel][row];
      }
    }
    while (gaps-- > 0) {
      stops[reel] = stops[reel] == 0 ? tables.lengths[reel] - 1 : stops[reel] - 1;
      cells[reel][gaps] = tables.strips[reel][stops[reel]];
    }
  }

  void tumble(const Tables& tables, const Marks& won) {
    for (std::size_t reel = 0; reel < reels; ++reel) {
      tumble_reel(tables, won, reel, rows);
    }
  }

  std::array<std::size_t, reels> stops{};
  std::array<std::array<std::uint8_t, rows>, reels> cells{};
};

struct PlainSpin {
  std::uint64_t credits = 0;
  std::uint64_t award = 0;
};

/// Adds the free spins of `first` to its win, up to the cap.
template <class FreeSpin>
std::uint64_t with_free_spins(PlainSpin first, std::uint64_t cap, FreeSpin free_spin) {
  std::uint64_t win = first.credits;
  for (std::uint64_t spins_left = first.award; spins_left > 0 && win < cap; --spins_left) {
    const PlainSpin free = free_spin();
    win += free.credits;
    spins_left += free.award;
  }
  return std::min(win, cap);
}

}  // namespace longrun::bench
