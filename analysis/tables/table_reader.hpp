#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/tables/cell_range.hpp"
#include "engine/support/text_decoder.hpp"

namespace longrun {

/// A row is measured in UTF-8, with any line breaks inside quotes.
inline constexpr std::size_t max_table_row_bytes = std::size_t{4} << 20U;

struct TableOptions {
  /// The encoding is a name such as "windows-1251". If it is empty, it is detected.
  std::string encoding;
  /// If it is left out, it comes from a first line "sep=;", or else from the first 64 KiB: a tab, a semicolon, a bar or
  /// a comma. A space stands for any run of spaces and tabs.
  std::optional<char> delimiter;
  /// It says whether spaces separate the cells of a table in which most lines have no other delimiter.
  bool spaces_may_delimit = false;
  /// It says whether a line that starts with '#' is skipped. One that starts with an error such as #N/A never is.
  bool has_comments = true;
  /// It says whether commas that stand only between digits, under a heading without any, belong to the numbers.
  bool commas_may_be_decimal = false;
  /// If set, it is shown each comment with its line, and returns false to have it read as a row after all.
  std::function<bool(std::uint64_t, std::string_view)> accept_comment;
  /// If set, only these cells are read, and a row's first cell is that of the range's first column.
  std::optional<CellRange> range;
};

/// Reads delimited text a row at a time, in constant memory. It skips empty lines and comments.
/// Its methods throw InputError, naming the label and the line.
class TableReader {
 public:
  TableReader(ByteSource source, std::string label, const TableOptions& options = {});

  /// Moves to the next row. False at the end.
  bool next();

  /// There is at least one cell, without quotes, ="..." or stray spaces. They last until the next call of `next`.
  [[nodiscard]] std::span<const std::string_view> cells() const { return cells_; }
  /// Where the row starts, from 1.
  [[nodiscard]] std::uint64_t line() const { return line_; }
  /// Its number in a spreadsheet. That is less than its line after a line break in a cell, or a line "sep=;".
  [[nodiscard]] std::uint64_t row() const { return line_ - lines_without_row_; }
  /// The column of the first of `cells`, from 0.
  [[nodiscard]] std::size_t first_column() const { return range_ ? range_->first_column : 0; }
  /// The row as it is written, without its line end, or nothing in a range. It lasts as long as the cells.
  [[nodiscard]] std::string_view row_text() const { return row_text_; }
  [[nodiscard]] char delimiter() const { return delimiter_; }
  [[nodiscard]] const std::string& detected_encoding() const { return decoder_.detected_encoding(); }

  /// The whole lines that are at hand and not yet read, for a caller with a quicker way through simple ones. There
  /// are none in a range, as its lines have yet to be cut.
  [[nodiscard]] std::string_view unread() const { return range_ ? std::string_view() : at_hand(); }
  /// The number of the first of them.
  [[nodiscard]] std::uint64_t next_line() const { return next_line_; }
  /// Moves past whole lines at the start of `unread`.
  void skip(std::size_t bytes, std::uint64_t lines) {
    at_ += bytes;
    next_line_ += lines;
  }

  [[noreturn]] void fail(std::string_view message) const;

 private:
  [[nodiscard]] std::string_view at_hand() const { return std::string_view(text_).substr(at_, lines_end_ - at_); }
  bool next_whole_row();
  /// Drops the rows that were read and adds at least one whole line. False if the text has ended.
  bool read_more();
  void choose_delimiter(const TableOptions& options);
  bool skip_if_no_row();
  void skip_line();
  /// It returns false if the row needs `split_with_quotes`.
  bool split_plainly();
  /// It returns false if a quote is still open at the end of the lines at hand.
  bool split_with_quotes();
  void check_length(std::size_t row_length) const;

  TextDecoder decoder_;
  std::string label_;
  std::function<bool(std::uint64_t, std::string_view)> accept_comment_;
  std::string text_;
  std::size_t at_ = 0;
  /// This is just past the last "\n" of `text_`.
  std::size_t lines_end_ = 0;
  std::string_view row_text_;
  std::string unquoted_;
  std::vector<std::string_view> cells_;
  std::array<bool, 256> ends_plain_cell_{};
  std::uint64_t line_ = 1;
  std::uint64_t next_line_ = 1;
  std::uint64_t lines_without_row_ = 0;
  /// These are in the cells of the row at hand, so they count from the next row on.
  std::uint64_t breaks_in_cells_ = 0;
  std::optional<CellRange> range_;
  char delimiter_ = ',';
  bool has_comments_;
};

/// A spreadsheet's error is a cell such as #N/A or #REF!.
bool is_spreadsheet_error(std::string_view cell);

}  // namespace longrun
