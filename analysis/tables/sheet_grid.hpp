#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/tables/cell_range.hpp"

namespace longrun {

/// The texts in a range of a sheet's cells, whose columns count from 0 and rows from 1.
/// Its methods throw InputError, naming the label, once they pass `max_bytes` as CSV.
class SheetGrid {
 public:
  SheetGrid(std::string label, std::size_t max_bytes, const CellRange& range);

  /// Cells must come row by row, from the left. One outside the range counts only if it is merged into it.
  void add(std::uint32_t row, std::uint32_t column, std::string_view text);

  /// Repeats each merged cell wherever it stands for data of the table. Throws InputError if that is in doubt.
  void spread(std::span<const CellRange> merges);

  /// What a spreadsheet's own export would give: every row from the first, each as wide as the widest.
  [[nodiscard]] std::string csv() const;

 private:
  struct Entry {
    std::uint32_t row = 0;
    std::uint32_t column = 0;
    /// Its text is this part of `texts_`.
    std::uint32_t start = 0;
    std::uint32_t size = 0;
  };
  struct Merge {
    CellRange range;
    /// The top left cell, which holds the text.
    Entry corner;
  };
  struct Outline;

  [[nodiscard]] std::string_view text_of(const Entry& entry) const {
    return std::string_view(texts_).substr(entry.start, entry.size);
  }
  [[nodiscard]] std::span<Entry> entries_in(std::uint64_t row, const CellRange& cells);
  /// Drops the cells that merges hide, and returns those merges in the range that have a text.
  std::vector<Merge> take_merges(std::span<const CellRange> merges);
  [[nodiscard]] Outline outline_of(std::span<const Merge> merges) const;
  void repeat(const Merge& merge, const Outline& outline);
  void check_size(std::size_t bytes) const;

  std::string label_;
  std::size_t max_bytes_;
  CellRange range_;
  std::string texts_;
  /// They are in reading order.
  std::vector<Entry> entries_;
  std::size_t last_column_ = 0;
};

}  // namespace longrun
