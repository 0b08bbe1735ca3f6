#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "analysis/audit/logs/log_rows.hpp"

namespace longrun {

/// The most columns that a table may have. A list of values may have any number on a line.
inline constexpr std::size_t max_log_columns = 2000;

struct TableHints {
  std::function<CellKind(std::string_view)> kind_of;
  /// Phrases, separated by '|', that mark a row as the headings.
  std::string known_headings;
};

/// The top of a log: its titles, its headings, and how wide its rows are.
class LogTable {
 public:
  /// Moves `rows` past the titles and the headings.
  LogTable(LogRows& rows, TableHints hints);

  [[nodiscard]] bool has_headings() const { return !headings_.empty(); }
  [[nodiscard]] std::size_t width() const { return width_; }
  /// The words are as `heading_words` gives them, and empty if the column has no heading.
  [[nodiscard]] std::string words_of(std::size_t column) const;
  /// The heading as written, or else the column's number.
  [[nodiscard]] std::string name_of(std::size_t column) const;
  /// It gives text such as "column 3 ('Result')", "columns 1 and 2".
  [[nodiscard]] std::string describe(const std::vector<std::size_t>& columns) const;
  [[nodiscard]] std::string describe_all() const;

  /// The column with this heading or number. Throws InputError, naming `option`, unless there is just one.
  [[nodiscard]] std::size_t find(const std::string& name, std::string_view option) const;
  /// Throws InputError if it is too wide to be a table.
  void check_width() const;

  /// It says whether these cells repeat a title or the headings.
  [[nodiscard]] bool repeats_top(Cells cells) const;
  /// It says whether they are words that stand outside the columns, such as "Dealer changed".
  [[nodiscard]] bool is_remark(Cells cells) const;
  /// Skips the current row if it is either. False if it is neither.
  bool pass_over_text() const;
  /// This is for a log that turns out to be no table.
  void pass_over_headings() const;
  /// It says whether cells are sure to be under their headings.
  [[nodiscard]] bool fits(Cells cells) const {
    return cells.size() == width_ || (cells.size() < width_ && rows_.delimiter() != ' ');
  }
  /// The fault of cells that do not fit.
  [[nodiscard]] std::string misfit(Cells cells) const;

 private:
  void take_headings(Cells cells);
  void take_commented_headings();

  LogRows& rows_;
  TableHints hints_;
  std::vector<std::string> headings_;
  std::set<std::string> top_rows_;
  std::size_t width_ = 0;
  std::uint64_t headings_line_ = 0;
};

/// The column that the option `by` names, if the request has one.
std::optional<std::size_t> group_column(const LogTable& table, const LogRequest& request);

/// The column with this heading, if the log is a list of rounds as `round_rows` writes it. Its layout is then known.
std::optional<std::size_t> listed_rounds_column(const LogTable& table, std::string_view heading);

/// A note for a list of rounds that leaves some out, as far as its sample shows. Otherwise it is empty.
std::string note_on_gaps(const LogTable& table, std::span<const SampleRow> sample);

/// The cells of a column that are not empty.
std::vector<std::string_view> column_cells(std::span<const SampleRow> rows, std::size_t column);

/// It says whether most cells are one more than the cell above, or most one less, as the numbers of rows are.
bool counts_rows(Cells cells);

}  // namespace longrun
