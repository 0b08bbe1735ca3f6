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
  /// The cells go up to the last that is not empty.
  std::vector<std::string> cells;

  [[nodiscard]] std::string_view at(std::size_t column) const {
    return column < cells.size() ? std::string_view(cells[column]) : std::string_view();
  }
  [[nodiscard]] std::vector<std::string_view> filled() const;
  /// It says whether its cells are 1, 2, 3... or 0, 1, 2...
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

  /// It gives text such as "column 3 ('Reel 2')".
  [[nodiscard]] std::string describe(std::size_t column) const;

  /// Takes out the rows above `first`. The last of them is the header if there is none yet and it numbers its columns.
  void drop_rows_above(std::vector<SheetRow>::iterator first);
  /// Takes out the stop numbers in this column, and the rows above and below them. Refuses a break in the numbers.
  void take_stop_numbers(std::size_t column);
  void clear_column(std::size_t column);
  /// Takes out the columns that are headed as notes.
  void drop_remarks();
  /// Takes out last rows such as "Total,30,32,30".
  void drop_totals();

  /// The columns that hold anything. Refuses a gap in one.
  [[nodiscard]] std::vector<SheetColumn> columns() const;
  /// Puts reels in the order of the numbers in their headings. Refuses a column that lacks one, and a gap.
  void sort_by_heading(std::vector<SheetColumn>& reels) const;

  [[noreturn]] void fail(std::uint64_t line, std::string_view message) const;

  std::string label;
  /// This is empty until a header is found.
  SheetRow header;
  /// The first and the last are not empty.
  std::vector<SheetRow> rows;
};

/// It reads digits, or a whole number as some programs write it: "5.0", "5e+00".
std::optional<std::uint64_t> whole_number_in(std::string_view cell);

/// These go by a heading's words, as in "Base reel_1" and "Stop no.".
bool is_reel_heading(std::string_view cell);
bool is_stop_heading(std::string_view cell);
bool is_total_heading(std::string_view cell);

/// The 2 of "Reel 2", "R2" and "2nd reel".
std::optional<std::uint64_t> number_in_heading(std::string_view cell);

}  // namespace longrun::slot
