#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "games/slot/model/cells.hpp"
#include "games/slot/model/symbol.hpp"

namespace longrun::slot {

/// What one cell shows.
struct Tile {
  Symbol symbol = 0;
  /// A wild's or a multiplier symbol's multiplier. It is 0 on other symbols.
  std::uint32_t value = 0;

  auto operator<=>(const Tile&) const = default;
};

/// What the reels show. Its size is fixed, so that a round allocates nothing.
struct Window {
  /// Reels that the machine does not have are 0 high.
  std::array<std::uint8_t, max_reels> heights{};
  std::array<Tile, max_cells> tiles{};

  Tile& operator[](std::size_t cell) { return tiles[cell]; }
  const Tile& operator[](std::size_t cell) const { return tiles[cell]; }

  [[nodiscard]] Cells column(std::size_t reel) const { return Cells::column(reel, heights[reel]); }
  [[nodiscard]] std::span<const Tile> tiles_on(std::size_t reel) const {
    return std::span(tiles).subspan(cell_at(reel, 0), heights[reel]);
  }

  [[nodiscard]] Cells cells() const {
    Cells all;
    for (std::size_t reel = 0; reel < max_reels; ++reel) {
      all |= column(reel);
    }
    return all;
  }

  /// The cells that show one of these symbols.
  [[nodiscard]] Cells showing(const SymbolSet& symbols) const {
    Cells found;
    for (const std::size_t cell : cells()) {
      found |= symbols[tiles[cell].symbol] ? Cells::only(cell) : Cells();
    }
    return found;
  }
  [[nodiscard]] Cells showing(Symbol symbol) const { return showing(SymbolSet().set(symbol)); }
};

/// A payline: a row for each reel, from 0 at the top.
using Line = std::vector<std::uint8_t>;

/// The line's cells on the reels that have a bit in `reels`.
inline Cells cells_of(const Line& line, unsigned reels) {
  Cells cells;
  for (std::size_t reel = 0; reel < line.size(); ++reel) {
    cells |= Cells::in_rows(reel, ((reels >> reel) & 1U) << line[reel]);
  }
  return cells;
}

}  // namespace longrun::slot
