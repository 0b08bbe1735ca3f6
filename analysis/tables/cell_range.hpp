#pragma once

// Cells and ranges as a spreadsheet names them, and the paths that end in a range.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace longrun {

/// Columns count from 0, as the cells of a row do, and rows from 1, as lines do.
struct CellRange {
  static constexpr std::uint64_t no_last_row = UINT64_MAX;

  std::size_t first_column = 0;
  std::uint64_t first_row = 1;
  std::size_t last_column = 0;
  std::uint64_t last_row = no_last_row;

  /// From "C11:G60", "C11:G" or "C11". Anything else gives nothing.
  static std::optional<CellRange> parse(std::string_view text);

  [[nodiscard]] bool overlaps(const CellRange& other) const {
    return first_row <= other.last_row && other.first_row <= last_row && first_column <= other.last_column &&
           other.first_column <= last_column;
  }
  [[nodiscard]] bool contains(std::size_t column, std::uint64_t row) const {
    return column >= first_column && column <= last_column && row >= first_row && row <= last_row;
  }
  /// Such as "C11:G60", or "C11:G" if it runs to the end of the table.
  [[nodiscard]] std::string text() const;

  bool operator==(const CellRange&) const = default;
};

/// Column 0 is "A", and column 26 is "AA".
std::string column_letters(std::size_t column);
/// Column 2 of row 11 is "C11".
std::string cell_name(std::size_t column, std::uint64_t row);

/// A path such as "game.xlsx#Base!C11:G60" or "reels.csv#C11:G60", taken apart.
struct TablePath {
  /// The range may be written as a formula writes it, as in #'Base game'!$C$11:$G$60, and may leave out its rows, as
  /// in C:G or C11:G. Throws InputError if what follows a sheet's name and a '!' is meant as a range and is none.
  explicit TablePath(std::string_view path);

  /// The path of these cells of the same table.
  [[nodiscard]] std::string with(const CellRange& cells) const;

  /// The path without its range, such as "game.xlsx#Base".
  std::string table;
  std::optional<CellRange> range;
};

}  // namespace longrun
