#pragma once

// A CSV or a sheet, held whole while its title, header and stop numbers are told from its content.

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/tables/cell_range.hpp"
#include "games/file/game_file.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::slot {

struct SheetCell {
  std::uint64_t line = 1;
  std::uint64_t row = 1;
  std::size_t column = 0;
  std::string text;
};

struct SheetRow {
  std::uint64_t line = 1;
  /// This is its row in a spreadsheet.
  std::uint64_t number = 1;
  /// The cells go up to the last that is not empty.
  std::vector<std::string> cells;

  [[nodiscard]] std::string_view at(std::size_t column) const {
    return column < cells.size() ? std::string_view(cells[column]) : std::string_view();
  }
  [[nodiscard]] SheetCell cell(std::size_t column) const {
    return {.line = line, .row = number, .column = column, .text = std::string(at(column))};
  }
  [[nodiscard]] std::vector<std::string_view> filled() const;
  [[nodiscard]] std::size_t first_filled() const;
  /// It says whether its cells are 1, 2, 3... or 0, 1, 2...
  [[nodiscard]] bool counts_up() const;
};

struct SheetColumn {
  std::size_t place = 0;
  std::vector<SheetCell> cells;
};

struct SheetSource {
  /// A range at the end of its label says which cells are read.
  const NamedText& file;
  /// This is the path as the user wrote it, to which a refusal adds the ranges that it offers.
  std::string path;
  /// It is shown each line that starts with '#', and may say that it is a row.
  std::function<bool(const SheetRow&)> is_no_comment;
};

/// A refusal of one cell. Its columns count from the spreadsheet's column A.
struct SheetError : InputError {
  using InputError::InputError;

  std::size_t column = 0;
  std::uint64_t row = 1;
  /// The tables that the refused one seems to be made of.
  std::vector<CellRange> parts;
};

/// Its columns count from `left_column`, but for those of a CellRange, which are the spreadsheet's own.
struct Sheet {
  Sheet() = default;
  explicit Sheet(const SheetSource& source);

  /// Refuses a sheet that can be no table of a slot: one that is empty, too large or has a spreadsheet's error.
  [[nodiscard]] Sheet checked() &&;

  [[nodiscard]] std::span<const SheetRow> rows_of(const CellRange& range) const;
  /// The sheet that this range would give. It must not start left of `left_column`.
  [[nodiscard]] Sheet part(const CellRange& range) const;
  /// The range of these cells, whose columns count from `left_column`.
  [[nodiscard]] CellRange range(CellRange cells) const;

  [[nodiscard]] std::size_t width() const;
  /// The first column that more than one row fills. A title may stand further left.
  [[nodiscard]] std::size_t first_column() const;

  [[nodiscard]] FileValue::Place place_of(const SheetCell& cell) const;
  /// It gives text such as "column C ('Reel 2')".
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

  /// These throw SheetError. A row is blamed at its first filled cell.
  [[noreturn]] void fail(const SheetCell& cell, std::string_view message, std::vector<CellRange> parts = {}) const;
  [[noreturn]] void fail(const SheetRow& row, std::string_view message) const;
  /// Asks which of the two a cell that `may_be_thousands` has.
  [[noreturn]] void ask_about_thousands(const SheetCell& cell) const;

  /// The end of a refusal, which offers the range of these cells. It is empty if the path gives a range already.
  [[nodiscard]] std::string smaller_range_advice(const CellRange& cells) const;
  /// The same for the header and all the rows.
  [[nodiscard]] std::string smaller_range_advice() const;

  std::string label;
  /// It is as the game file writes it.
  std::string path;
  std::size_t left_column = 0;
  /// This is empty until a header is found.
  SheetRow header;
  /// The first and the last are not empty.
  std::vector<SheetRow> rows;
};

enum class Comments : std::uint8_t { left_out, included };

/// The `caseless` text of every cell of a table.
std::set<std::string> cells_in(const NamedText& file, Comments comments);

/// It reads a number with a point or a comma for its decimals, but no percentage.
std::optional<Fraction> number_in(std::string_view cell);
/// It reads digits, or a whole number as some programs write it: "5.0", "5e+00".
std::optional<std::uint64_t> whole_number_in(std::string_view cell);
/// Whether a number's one mark may stand for thousands as well as for decimals, as in "1.250".
bool may_be_thousands(std::string_view number);

/// What is left of a cell when letter case, the composition of accents and a number's ".0" are set aside.
std::string folded_cell(std::string_view cell);

/// These match words in lower case against a heading's words, whatever their case.
bool has_word(std::string_view cell, std::initializer_list<std::string_view> words);
bool starts_with_word(std::string_view cell, std::initializer_list<std::string_view> words);

/// These go by a heading's words, as in "Base reel_1" and "Stop no.".
bool is_reel_heading(std::string_view cell);
bool is_stop_heading(std::string_view cell);
bool is_total_heading(std::string_view cell);
bool is_remark_heading(std::string_view cell);

/// The 2 of "Reel 2", "R2" and "2nd reel".
std::optional<std::uint64_t> number_in_heading(std::string_view cell);

// If a table is refused, its sheet is searched for the ranges that would not be.

/// The sentence that ends a refusal. It offers the blocks of `whole` that `fits` takes without throwing.
std::string range_advice(const Sheet& whole, const SheetSource& source, const SheetError& refusal,
                         const std::function<bool(Sheet)>& fits);

/// What `read` makes of the source's cells. Throws InputError, which offers the ranges whose reading `is_likely`.
template <class Read, class Test>
auto read_table(const SheetSource& source, const Read& read, const Test& is_likely) {
  try {
    return read(Sheet(source).checked());
  } catch (const SheetError& refusal) {
    const auto try_block = [&](Sheet block) { return is_likely(read(std::move(block).checked())); };
    throw InputError(refusal.what() + range_advice(Sheet(source), source, refusal, try_block));
  }
}

template <class Read>
auto read_table(const SheetSource& source, const Read& read) {
  return read_table(source, read, [](const auto& /*content*/) { return true; });
}

}  // namespace longrun::slot
