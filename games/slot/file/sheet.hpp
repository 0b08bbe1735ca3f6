#pragma once

// A CSV with one reel a column, held whole while its title, header and stop numbers are told from its stops.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/file/game_file.hpp"

namespace longrun::slot {

struct SheetRow {
  std::uint64_t line = 0;
  /// Up to the last that is not empty.
  std::vector<std::string> cells;

  [[nodiscard]] std::string_view at(std::size_t column) const {
    return column < cells.size() ? std::string_view(cells[column]) : std::string_view();
  }
  [[nodiscard]] std::vector<std::string_view> filled() const;
  /// Whether its cells are 1, 2, 3... or 0, 1, 2...
  [[nodiscard]] bool counts_up() const;
};

struct SheetCell {
  std::uint64_t line = 0;
  std::string text;
};

struct SheetColumn {
  std::size_t place = 0;
  std::vector<SheetCell> cells;
};

struct Sheet {
  Sheet(const NamedText& file, bool has_comments);

  [[nodiscard]] std::size_t width() const;
  /// The first column that more than one row fills. A title may stand further left.
  [[nodiscard]] std::size_t first_column() const;

  /// Takes out the stop numbers in this column, and the rows above and below them. Refuses a break in the numbers.
  void take_stop_numbers(std::size_t column);
  void clear_column(std::size_t column);
  /// Takes out last rows such as "Total,30,32,30".
  void drop_totals();

  /// The columns that hold anything. Refuses a gap in one.
  [[nodiscard]] std::vector<SheetColumn> columns() const;

  [[noreturn]] void fail(std::uint64_t line, std::string_view message) const;

  std::string label;
  /// The first and the last are not empty.
  std::vector<SheetRow> rows;
};

/// Digits, with or without the ".0" that some programs add.
std::optional<std::uint64_t> whole_number_in(std::string_view cell);

}  // namespace longrun::slot
