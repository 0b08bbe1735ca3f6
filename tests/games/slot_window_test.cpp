// The masks that a slot's rules work on, against plain loops over reels and rows, on windows up to the largest.

#include <algorithm>
#include <random>
#include <vector>

#include "games/slot/model/window.hpp"
#include "tests/support/catch.hpp"

namespace longrun::slot {
namespace {

// A list of tiles from the top, for each reel.
using TileGrid = std::vector<std::vector<Tile>>;

TileGrid any_grid(std::mt19937& random) {
  constexpr std::array<Symbol, 4> symbols{0, 1, 64, max_symbols - 1};
  TileGrid grid(1 + (random() % max_reels));
  for (std::vector<Tile>& reel : grid) {
    reel.resize(1 + (random() % max_rows));
    for (Tile& tile : reel) {
      tile = {.symbol = symbols.at(random() % symbols.size()), .value = static_cast<std::uint32_t>(random() % 4)};
    }
  }
  return grid;
}

Window window_of_grid(const TileGrid& grid) {
  Window window;
  Shape shape;
  for (std::size_t reel = 0; reel < grid.size(); ++reel) {
    shape.add_reel(reel, grid[reel].size());
    for (std::size_t row = 0; row < grid[reel].size(); ++row) {
      window.put(cell_at(reel, row), grid[reel][row]);
    }
  }
  window.set_shape(shape);
  return window;
}

template <class Test>
Cells cells_where(const TileGrid& grid, Test test) {
  Cells cells;
  for (std::size_t reel = 0; reel < grid.size(); ++reel) {
    for (std::size_t row = 0; row < grid[reel].size(); ++row) {
      cells |= test(reel, row) ? Cells::only(cell_at(reel, row)) : Cells();
    }
  }
  return cells;
}

}  // namespace

TEST_CASE("a symbol's mask has its cells, its reels, its run and its neighbours", "[slot][window]") {
  std::mt19937 random(1);
  for (int trial = 0; trial < 300; ++trial) {
    const TileGrid grid = any_grid(random);
    const Window window = window_of_grid(grid);
    const Symbol symbol = grid.back().back().symbol;
    // A reel or a row of -1 wraps to a number that is out of range.
    const auto shows = [&](std::size_t reel, std::size_t row) {
      return reel < grid.size() && row < grid[reel].size() && grid[reel][row].symbol == symbol;
    };
    const auto is_beside = [&](std::size_t reel, std::size_t row) {
      return shows(reel - 1, row) || shows(reel + 1, row) || shows(reel, row - 1) || shows(reel, row + 1);
    };
    const auto has_it = [&](const std::vector<Tile>& reel) {
      return std::ranges::count(reel, symbol, &Tile::symbol) > 0;
    };
    const Cells shown = window.showing(symbol);
    CAPTURE(trial);
    CHECK((shown == cells_where(grid, shows)));
    for (const Symbol counted : {Symbol{0}, symbol}) {
      CHECK(SymbolCounter(window).count(counted) == window.showing(counted).count());
    }
    CHECK(((shown.neighbours() & window.cells()) == cells_where(grid, is_beside)));
    CHECK(shown.reel_count() == static_cast<std::size_t>(std::ranges::count_if(grid, has_it)));
    CHECK(shown.run_length() == static_cast<std::size_t>(std::ranges::find_if_not(grid, has_it) - grid.begin()));
  }
}

TEST_CASE("cells that are given one value together keep it while others change", "[slot][window]") {
  std::mt19937 random(3);
  for (int trial = 0; trial < 300; ++trial) {
    TileGrid grid = any_grid(random);
    Window window = window_of_grid(grid);
    for (int step = 0; step < 6; ++step) {
      const Cells cells =
          cells_where(grid, [&](std::size_t /*reel*/, std::size_t /*row*/) { return random() % 3 == 0; });
      const auto value = static_cast<std::uint32_t>(random() % 4);
      const bool is_together = random() % 2 == 0;
      if (is_together && value > 0) {
        window.set_values(cells, value);
      } else if (is_together) {
        window.put(cells, 0);
      }
      for (const std::size_t cell : cells) {
        grid[reel_of(cell)][row_of(cell)].value = value;
        if (!is_together) {
          window.set_value(cell, value);
        }
      }
    }
    CAPTURE(trial);
    const auto differs = [&](std::size_t reel, std::size_t row) {
      return window.value(cell_at(reel, row)) != grid[reel][row].value;
    };
    const auto multiplies = [&](std::size_t reel, std::size_t row) { return grid[reel][row].value > 1; };
    CHECK_FALSE(cells_where(grid, differs).any());
    CHECK((window.multiplying() == cells_where(grid, multiplies)));
  }
}

TEST_CASE("tiles fall with their values when cells are removed", "[slot][window]") {
  std::mt19937 random(2);
  for (int trial = 0; trial < 300; ++trial) {
    const TileGrid grid = any_grid(random);
    Window window = window_of_grid(grid);
    window.set_values(cells_where(grid, [&](std::size_t reel, std::size_t row) { return grid[reel][row].value == 2; }),
                      2);
    const Symbol removed = grid.front().front().symbol;
    const Cells gaps = window.remove(window.showing(removed));
    for (std::size_t reel = 0; reel < grid.size(); ++reel) {
      std::vector<Tile> left = grid[reel];
      const std::size_t gone = std::erase_if(left, [&](const Tile& tile) { return tile.symbol == removed; });
      std::vector<Tile> fallen;
      for (const std::size_t cell : window.column(reel) - gaps) {
        fallen.push_back(window[cell]);
      }
      CAPTURE(trial, reel);
      CHECK(gaps.rows_on(reel) == (1U << gone) - 1);
      CHECK((fallen == left));
    }
  }
}

}  // namespace longrun::slot
