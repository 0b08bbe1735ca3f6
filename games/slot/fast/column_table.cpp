#include "games/slot/fast/column_table.hpp"

#include <algorithm>
#include <cstring>

#include "games/slot/fast/bulk_draws.hpp"

namespace longrun::slot {
namespace {

// Shuffles take time in proportion to the strip's length.
constexpr std::size_t max_shuffled_stops = 192;
constexpr std::size_t rows_a_word = sizeof(std::uint32_t);

}  // namespace

ColumnTable::ColumnTable(const Strip& strip, std::size_t rows) {
  for (std::size_t place = 0; place < strip.size() + rows + rows_a_word; ++place) {
    faces_.push_back(strip.at(place));
  }
  if (strip.size() <= max_shuffled_stops) {
    for (std::size_t row = 0; row < rows; ++row) {
      rows_.emplace_back(strip.size(), [&](std::size_t stop) { return strip.at(stop, row); });
    }
  }
}

void ColumnTable::look_up(Isa isa, const ReelStops& stops, std::span<CellBatch> column) const {
  if (!rows_.empty() && isa != Isa::scalar) {
    for (std::size_t row = 0; row < column.size(); ++row) {
      rows_[row].look_up(isa, stops, column[row].faces);
    }
    return;
  }
  // One load fetches the faces of several rows.
  alignas(64) PerSpin<std::uint32_t> words;
  for (std::size_t top = 0; top < column.size(); top += rows_a_word) {
    const Symbol* const faces = &faces_[top];
#pragma GCC unroll 8
    for (std::size_t spin = 0; spin < batch_spins; ++spin) {
      std::memcpy(&words[spin], faces + stops[spin], rows_a_word);
    }
    for (std::size_t row = top; row < std::min(top + rows_a_word, column.size()); ++row) {
      take_bytes(isa, words, row - top, column[row].faces);
    }
  }
}

}  // namespace longrun::slot
