#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "games/slot/model/cells.hpp"
#include "games/slot/model/credits.hpp"
#include "games/slot/model/symbol.hpp"

namespace longrun::slot {

/// What one cell shows.
struct Tile {
  Symbol symbol = 0;
  /// A wild's or a multiplier symbol's multiplier. It is 0 on other symbols.
  std::uint32_t value = 0;

  auto operator<=>(const Tile&) const = default;
};

/// How high each reel is, and so which cells are in view. Reels that the machine does not have are 0 high.
struct Shape {
  Cells cells;
  /// The cells of the top row, if there is one. Each is the first of its reel, and counts in its height.
  Cells top_row;
  std::array<std::uint8_t, max_reels> heights{};

  void add_reel(std::size_t reel, std::size_t rows) {
    heights[reel] = static_cast<std::uint8_t>(rows);
    cells |= Cells::column(reel, rows);
  }

  bool operator==(const Shape&) const = default;
};

/// What the reels show. The rules ask it for the mask of a symbol and work on masks from there on.
///
/// It stores a byte for each cell and makes a mask when asked, with a few vector comparisons. That is quicker than
/// keeping a mask for each symbol up to date, since a reel then lands with one copy and most symbols are never asked
/// for.
class Window {
 public:
  // No symbol or value counts until it has been written, so a new window spends no time on clearing them.
  Window() {}  // NOLINT(modernize-use-equals-default)

  [[nodiscard]] const std::array<std::uint8_t, max_reels>& heights() const { return shape_.heights; }
  [[nodiscard]] Cells cells() const { return shape_.cells; }
  [[nodiscard]] Cells column(std::size_t reel) const { return cells() & Cells::column(reel); }
  [[nodiscard]] Cells top_row() const { return shape_.top_row; }
  /// The row in which the reel's own strip starts.
  [[nodiscard]] std::size_t first_row(std::size_t reel) const { return top_row().rows_on(reel); }

  [[nodiscard]] Symbol symbol(std::size_t cell) const { return symbols_[cell]; }
  [[nodiscard]] std::uint32_t value(std::size_t cell) const {
    return above_one_.contains(cell) ? values_[cell] : static_cast<std::uint32_t>(with_values_.contains(cell));
  }
  Tile operator[](std::size_t cell) const { return {.symbol = symbol(cell), .value = value(cell)}; }

  /// Cash lies apart from a tile's value, since a wild may have both.
  [[nodiscard]] Cells with_cash() const { return with_cash_; }
  [[nodiscard]] Credits cash(std::size_t cell) const { return with_cash_.contains(cell) ? cash_[cell] : 0; }

  /// The cells that show this symbol, or one of these.
  [[nodiscard]] Cells showing(Symbol symbol) const {
    const std::uint64_t high = has_high_cells() ? places_of(symbol, &symbols_[64]) : 0;
    return cells() & Cells((Uint128{high} << 64U) | places_of(symbol, symbols_.data()));
  }
  [[nodiscard]] Cells showing(const SymbolSet& symbols) const {
    Cells found;
    for (const std::size_t symbol : members_of(symbols)) {
      found |= showing(static_cast<Symbol>(symbol));
    }
    return found;
  }
  /// The cells whose values are above 1. No others can multiply a win.
  [[nodiscard]] Cells multiplying() const { return above_one_; }

  void set_shape(const Shape& shape) {
    shape_.cells = shape.cells;
    shape_.top_row = shape.top_row;
    shape_.heights = shape.heights;
  }
  /// These two leave the values as they are. Symbols below the reel's height stay out of view.
  void set_symbol(std::size_t cell, Symbol symbol) { symbols_[cell] = symbol; }
  void set_symbols(std::size_t reel, std::span<const Symbol, max_rows> from_top) {
    std::memcpy(&symbols_[cell_at(reel, 0)], from_top.data(), max_rows);
  }
  void set_value(std::size_t cell, std::uint32_t value) {
    const Cells only = Cells::only(cell);
    values_[cell] = value;
    with_values_ = (with_values_ - only) | (value > 0 ? only : Cells());
    above_one_ = (above_one_ - only) | (value > 1 ? only : Cells());
  }
  void set_values_to_one(Cells cells) {
    with_values_ |= cells;
    above_one_ -= cells;
  }
  void set_cash(std::size_t cell, Credits cash) {
    cash_[cell] = cash;
    with_cash_ |= Cells::only(cell);
  }
  /// These three replace all that a cell had.
  void put(std::size_t cell, Tile tile) {
    set_symbol(cell, tile.symbol);
    set_value(cell, tile.value);
    with_cash_ -= Cells::only(cell);
  }
  void put(Cells cells, Symbol symbol);
  void copy(std::size_t cell, const Window& source, std::size_t source_cell);

  /// Takes these cells out and lets those above them fall, leaving the top row as it is. Returns the gaps, which have
  /// no values.
  Cells remove(Cells gone);

 private:
  [[nodiscard]] bool has_high_cells() const { return heights()[reel_of(64)] != 0; }

  // Returns a bit for each of the 64 symbols from `first` on that is this one.
  static std::uint64_t places_of(Symbol symbol, const Symbol* first) {
    std::uint64_t places = 0;
#ifdef __SSE2__
    const __m128i wanted = _mm_set1_epi8(static_cast<char>(symbol));
    for (unsigned place = 0; place < 64; place += 16) {
      const __m128i shown = _mm_loadu_si128(reinterpret_cast<const __m128i*>(first + place));
      places |= static_cast<std::uint64_t>(_mm_movemask_epi8(_mm_cmpeq_epi8(shown, wanted))) << place;
    }
#else
    // Symbols are below 128, so 128 less a difference keeps its top bit only if the difference is 0.
    constexpr std::uint64_t each_byte = 0x0101010101010101;
    for (unsigned place = 0; place < 64; place += 8) {
      std::uint64_t shown = 0;
      std::memcpy(&shown, first + place, sizeof(shown));
      const std::uint64_t equal =
          (((128 * each_byte) - ((shown & (127 * each_byte)) ^ (symbol * each_byte))) >> 7U) & each_byte;
      places |= ((equal * 0x0102040810204080) >> 56U) << place;
    }
#endif
    return places;
  }

  void move_values(Cells gone);

  Shape shape_;
  Cells with_values_;
  Cells above_one_;
  Cells with_cash_;
  std::array<Symbol, 128> symbols_;
  std::array<std::uint32_t, max_cells> values_;
  std::array<Credits, max_cells> cash_;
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
