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

/// Returns a bit for each of the 16 symbols from `first` on that is this one.
inline std::uint64_t places_of(Symbol symbol, const Symbol* first) {
#ifdef __SSE2__
  const __m128i shown = _mm_loadu_si128(reinterpret_cast<const __m128i*>(first));
  return static_cast<unsigned>(_mm_movemask_epi8(_mm_cmpeq_epi8(shown, _mm_set1_epi8(static_cast<char>(symbol)))));
#else
  // 128 less a difference keeps its top bit only if the difference is 0. A byte of 128 or more is no symbol.
  constexpr std::uint64_t each_byte = 0x0101010101010101;
  std::uint64_t places = 0;
  for (unsigned place = 0; place < 16; place += 8) {
    std::uint64_t shown = 0;
    std::memcpy(&shown, first + place, sizeof(shown));
    const std::uint64_t equal =
        ((((128 * each_byte) - ((shown & (127 * each_byte)) ^ (symbol * each_byte))) & ~shown) >> 7U) & each_byte;
    places |= ((equal * 0x0102040810204080) >> 56U) << place;
  }
  return places;
#endif
}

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
  [[nodiscard]] std::size_t first_row(std::size_t reel) const { return top_row().any() ? top_row().rows_on(reel) : 0; }

  [[nodiscard]] Symbol symbol(std::size_t cell) const { return symbols_[cell]; }
  [[nodiscard]] std::uint32_t value(std::size_t cell) const {
    if (sharing_.contains(cell)) {
      return shared_value_;
    }
    return with_values_.contains(cell) ? values_[cell] : 0;
  }
  Tile operator[](std::size_t cell) const { return {.symbol = symbol(cell), .value = value(cell)}; }

  /// Cash lies apart from a tile's value, since a wild may have both.
  [[nodiscard]] Cells with_cash() const { return with_cash_; }
  [[nodiscard]] Credits cash(std::size_t cell) const { return with_cash_.contains(cell) ? cash_[cell] : 0; }

  /// The cells that show this symbol, or one of these.
  [[nodiscard]] Cells showing(Symbol symbol) const {
    std::uint64_t high = 0;
    for (std::size_t place = 64; place < 128 && heights()[reel_of(place)] != 0; place += 16) {
      high |= places_of(symbol, &symbols_[place]) << (place - 64);
    }
    std::uint64_t low = 0;
    for (std::size_t place = 0; place < 64; place += 16) {
      low |= places_of(symbol, &symbols_[place]) << place;
    }
    return cells() & Cells((Uint128{high} << 64U) | low);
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
    sharing_ -= only;
    with_values_ = (with_values_ - only) | (value > 0 ? only : Cells());
    above_one_ = (above_one_ - only) | (value > 1 ? only : Cells());
  }
  /// The value must be above 0. It is kept once, since a loop over the cells would be mispredicted.
  void set_values(Cells cells, std::uint32_t value) {
    for (const std::size_t cell : value == shared_value_ ? Cells() : sharing_) {
      set_value(cell, shared_value_);
    }
    shared_value_ = value;
    sharing_ |= cells;
    with_values_ |= cells;
    above_one_ = value > 1 ? above_one_ | cells : above_one_ - cells;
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
  friend class SymbolCounter;

  void move_values(Cells gone);

  Shape shape_;
  Cells with_values_;
  Cells above_one_;
  /// These have `shared_value_`, and no entry in `values_`.
  Cells sharing_;
  Cells with_cash_;
  std::array<Symbol, 128> symbols_;
  std::uint32_t shared_value_ = 0;
  std::array<std::uint32_t, max_cells> values_;
  std::array<Credits, max_cells> cash_;
};

/// Counts a window's symbols. It packs those in view side by side, so that a count takes fewer comparisons than a mask.
class SymbolCounter {
 public:
  explicit SymbolCounter(const Window& window) {
    for (std::size_t reel = 0; reel < max_reels && window.heights()[reel] != 0; ++reel) {
      std::memcpy(&packed_[size_], &window.symbols_[cell_at(reel, 0)], max_rows);
      size_ += window.heights()[reel];
    }
    // The last comparison runs past the end, where it must find no symbol.
    std::memset(&packed_[size_], max_symbols, 32);
  }

  [[nodiscard]] std::size_t count(Symbol symbol) const {
    int found = 0;
    for (std::size_t place = 0; place < size_; place += 32) {
      found += std::popcount(places_of(symbol, &packed_[place]) | (places_of(symbol, &packed_[place + 16]) << 16U));
    }
    return static_cast<std::size_t>(found);
  }

 private:
  std::array<Symbol, max_cells + 32> packed_;
  std::size_t size_ = 0;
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
