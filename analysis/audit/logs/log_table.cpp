#include "analysis/audit/logs/log_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include "analysis/audit/logs/logged_amounts.hpp"
#include "engine/support/lists.hpp"
#include "engine/support/text.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

constexpr std::size_t max_title_rows = 50;
constexpr std::size_t max_columns_described = 12;

struct RowShape {
  std::vector<CellKind> kinds;
  std::size_t numbers = 0;
  std::size_t words = 0;
  CellKind first = CellKind::empty;
};

RowShape shape_of_row(Cells cells, const TableHints& hints) {
  RowShape shape;
  for (const std::string_view cell : cells) {
    const CellKind kind = hints.kind_of(cell);
    shape.kinds.push_back(kind);
    shape.numbers += kind == CellKind::number ? 1U : 0U;
    shape.words += kind == CellKind::word ? 1U : 0U;
    shape.first = shape.first == CellKind::empty ? kind : shape.first;
  }
  return shape;
}

// Finds where a log's data starts, from the kinds of cell in its sample.
class TopFinder {
 public:
  TopFinder(std::span<const SampleRow> sample, const TableHints& hints, char delimiter)
      : sample_(sample), hints_(hints), delimiter_(delimiter) {
    std::map<std::size_t, std::size_t> widths;
    for (const SampleRow& row : sample) {
      const RowShape& shape = shapes_.emplace_back(
          shape_of_row(row.cells, heads_with_outcomes(shapes_.size()) ? TableHints{.kind_of = kind_of_cell} : hints));
      if (shape.numbers == 0) {
        continue;
      }
      ++rows_of_numbers_;
      if (++widths[row.cells.size()] >= usual_rows_) {
        usual_width_ = row.cells.size();
        usual_rows_ = widths[usual_width_];
      }
      word_lead_.resize(std::max(word_lead_.size(), row.cells.size()));
      for (std::size_t i = 0; i < shape.kinds.size(); ++i) {
        word_lead_[i] += shape.kinds[i] == CellKind::word ? 1 : -static_cast<int>(shape.kinds[i] != CellKind::empty);
      }
    }
  }

  [[nodiscard]] std::size_t usual_width() const { return usual_width_; }

  // How many rows stand above the data, and whether the last of them holds headings.
  [[nodiscard]] std::pair<std::size_t, bool> find() const {
    std::size_t titles = 0;
    while (titles < shapes_.size() && is_title(shapes_[titles])) {
      ++titles;
    }
    if (titles == 0 && has_numbered_headings()) {
      return {1, true};
    }
    std::optional<std::size_t> best;
    std::size_t max_known = 0;
    std::size_t rows_like_data = 0;
    for (std::size_t row = 0; row < std::min(shapes_.size(), titles + max_title_rows); ++row) {
      // Lines such as "Table,4" look like data, but few of them stand above the headings.
      if (row >= titles && shapes_[row].numbers > 0 &&
          (best || shapes_[row].first == CellKind::number || ++rows_like_data > 8)) {
        break;
      }
      const std::size_t known = known_headings(row);
      if (may_be_headings(row, known) && known >= max_known && (row < titles || (known > 0 && !best))) {
        best = row;
        max_known = known;
      }
    }
    return best ? std::pair(*best + 1, true) : std::pair(titles, false);
  }

 private:
  // Headings may be outcomes' names too, as in "Coup,Player,Banker,Winner".
  [[nodiscard]] bool heads_with_outcomes(std::size_t row) const {
    const auto has_heading = [&](std::size_t place) {
      return std::ranges::any_of(sample_[place].cells, [&](std::string_view cell) {
        return hints_.kind_of(cell) == CellKind::word && is_phrase(heading_words(cell), hints_.known_headings);
      });
    };
    const auto is_word = [](std::string_view cell) { return kind_of_cell(cell) == CellKind::word; };
    const auto is_outcome = [&](std::string_view cell) { return hints_.kind_of(cell) == CellKind::number; };
    return row < max_title_rows && row + 1 < sample_.size() && std::ranges::all_of(sample_[row].cells, is_word) &&
           std::ranges::any_of(sample_[row].cells, is_outcome) && has_heading(row) && !has_heading(row + 1);
  }

  [[nodiscard]] bool is_title(const RowShape& shape) const {
    if (shape.numbers == 0) {
      return true;
    }
    bool has_stray_word = false;
    for (std::size_t i = 0; i < shape.kinds.size(); ++i) {
      has_stray_word =
          has_stray_word || (shape.kinds[i] == CellKind::word && (word_lead_[i] <= 0 || i >= usual_width_));
    }
    const bool fits_table = shape.kinds.size() == usual_width_ && shape.first != CellKind::word;
    return has_stray_word && !fits_table &&
           (shape.first == CellKind::word ? 2 * shape.words >= shape.numbers : shape.words > shape.numbers);
  }

  [[nodiscard]] std::size_t known_headings(std::size_t row) const {
    return static_cast<std::size_t>(std::ranges::count_if(sample_[row].cells, [&](std::string_view cell) {
      return has_phrase(heading_words(cell), hints_.known_headings);
    }));
  }

  [[nodiscard]] bool may_be_headings(std::size_t row, std::size_t known) const {
    const RowShape& shape = shapes_[row];
    // A row of nothing but colours has no first kind.
    if (shape.numbers > 0 || (shape.words == 0 && shape.first != CellKind::empty) || rows_of_numbers_ == 0) {
      return false;
    }
    if (delimiter_ == ' ') {
      return shape.kinds.size() == usual_width_ || (usual_width_ == 1 && known > 0);
    }
    const bool is_even = 5 * usual_rows_ >= 4 * rows_of_numbers_;
    return shape.kinds.size() >= usual_width_ || (is_even && known >= 2);
  }

  // A data frame without names is saved under the headings ",0,1".
  [[nodiscard]] bool has_numbered_headings() const {
    if (sample_.size() < 2 || !sample_[0].cells[0].empty() || sample_[1].cells[0] != "0") {
      return false;
    }
    std::size_t number = 0;
    return std::ranges::all_of(Cells(sample_[0].cells).subspan(1),
                               [&](std::string_view cell) { return cell == std::to_string(number++); });
  }

  std::span<const SampleRow> sample_;
  const TableHints& hints_;
  char delimiter_;
  std::vector<RowShape> shapes_;
  /// For each column, how many more words it has than other cells.
  std::vector<int> word_lead_;
  std::size_t rows_of_numbers_ = 0;
  std::size_t usual_width_ = 0;
  std::size_t usual_rows_ = 0;
};

}  // namespace

LogTable::LogTable(LogRows& rows, TableHints hints) : rows_(rows), hints_(std::move(hints)) {
  const TopFinder finder(rows.sample(), hints_, rows.delimiter());
  const auto [top_rows, ends_in_headings] = finder.find();
  width_ = finder.usual_width();
  for (std::size_t row = 1; row <= top_rows && rows.next(); ++row) {
    top_rows_.insert(heading_words(joined_cells(rows.cells())));
    if (row == top_rows && ends_in_headings) {
      take_headings(rows.cells());
      headings_line_ = rows.line();
    } else {
      rows.skip(Skipped::title);
    }
  }
  if (top_rows == 0) {
    take_commented_headings();
  }
  // Without headings, a last column that is often empty would look like cells too many.
  if (!has_headings() && rows.delimiter() != ' ') {
    for (const SampleRow& row : rows.sample()) {
      width_ = hints_.kind_of(row.cells.back()) == CellKind::word ? std::max(width_, row.cells.size()) : width_;
    }
  }
}

void LogTable::take_headings(Cells cells) {
  if (rows_.delimiter() == ' ' && width_ == 1) {
    headings_ = {joined_cells(cells)};
  } else {
    headings_.assign(cells.begin(), cells.end());
  }
  width_ = headings_.size();
}

void LogTable::take_commented_headings() {
  std::vector<std::string_view> cells;
  std::size_t known = 0;
  for (std::string_view rest = rows_.leading_comment(); !rest.empty();) {
    const std::size_t end = std::min(rest.find(rows_.delimiter()), rest.size());
    cells.push_back(trimmed(rest.substr(0, end)));
    known += has_phrase(heading_words(cells.back()), hints_.known_headings) ? 1U : 0U;
    rest = trimmed(rest.substr(std::min(end + 1, rest.size())));
  }
  if (cells.size() == width_ && known >= 2) {
    take_headings(cells);
  }
}

std::string LogTable::words_of(std::size_t column) const {
  return column < headings_.size() ? heading_words(headings_[column]) : "";
}

std::string LogTable::name_of(std::size_t column) const {
  return column < headings_.size() && !headings_[column].empty() ? headings_[column] : std::to_string(column + 1);
}

std::string LogTable::describe(const std::vector<std::size_t>& columns) const {
  std::vector<std::string> names = mapped(columns, [&](std::size_t column) {
    const std::string number = std::to_string(column + 1);
    const bool has_heading = column < headings_.size() && !headings_[column].empty();
    return has_heading ? fmt::format("{} ({})", number, in_quotes(headings_[column])) : number;
  });
  if (names.size() > max_columns_described) {
    names.resize(max_columns_described);
    names.emplace_back("more");
  }
  return (columns.size() == 1 ? "column " : "columns ") + in_series(names, "and");
}

std::string LogTable::describe_all() const {
  std::vector<std::size_t> columns(width_);
  std::iota(columns.begin(), columns.end(), 0);
  return describe(columns);
}

std::size_t LogTable::find(const std::string& name, std::string_view option) const {
  std::vector<std::size_t> exact;
  std::vector<std::size_t> alike;
  const std::string words = heading_words(name);
  for (std::size_t column = 0; column < headings_.size(); ++column) {
    if (headings_[column] == name) {
      exact.push_back(column);
    }
    if (!words.empty() && (words_of(column) == words || caseless(headings_[column]) == caseless(name))) {
      alike.push_back(column);
    }
  }
  const std::vector<std::size_t>& found = exact.empty() ? alike : exact;
  if (found.size() == 1) {
    return found.front();
  }
  if (!found.empty()) {
    rows_.fail_whole(
        fmt::format("{} have the same heading; give {} the number of one", describe(found), option_words(option)));
  }
  if (const auto number = read_logged_count(name); number && *number >= 1 && *number <= width_) {
    return *number - 1;
  }
  const std::string nearest = nearest_name(name, headings_);
  rows_.fail_whole(fmt::format("there is no column {} for {}; {}the log has {}", in_quotes(name), option_words(option),
                               nearest.empty() ? "" : fmt::format("did you mean {}? In all, ", in_quotes(nearest)),
                               describe_all()));
}

void LogTable::check_width() const {
  if (width_ > max_log_columns) {
    rows_.fail_whole(fmt::format("this table is over the limit of {} columns; save only those that the audit needs",
                                 with_commas(max_log_columns)));
  }
}

bool LogTable::repeats_top(Cells cells) const { return top_rows_.contains(heading_words(joined_cells(cells))); }

bool LogTable::is_remark(Cells cells) const {
  const RowShape shape = shape_of_row(cells, hints_);
  if (shape.numbers > 0) {
    return false;
  }
  const std::string text = joined_cells(cells);
  const bool is_rule = text.size() >= 3 && text.find_first_not_of("-=_*+|:` ") == std::string::npos;
  const auto filled = std::ranges::count_if(cells, [](std::string_view cell) { return !cell.empty(); });
  // One word alone may be a value that was mistyped, and so may a row that has several columns filled.
  const bool is_prose = shape.first == CellKind::word && (text.find(' ') != std::string::npos || text.ends_with(':'));
  return is_rule || (is_prose && (filled == 1 || rows_.delimiter() == ' '));
}

bool LogTable::pass_over_text() const {
  const bool repeats = repeats_top(rows_.cells());
  if (!repeats && !is_remark(rows_.cells())) {
    return false;
  }
  rows_.skip(repeats ? Skipped::repeated_heading : Skipped::remark);
  return true;
}

void LogTable::pass_over_headings() const {
  if (headings_line_ != 0) {
    rows_.skip(Skipped::title, headings_line_, fmt::format("{}", fmt::join(headings_, " ")));
  }
}

std::string LogTable::misfit(Cells cells) const {
  return fmt::format("this row has {} and the table has {}{}", counted(cells.size(), "cell"), counted(width_, "column"),
                     rows_.delimiter() == ',' ? " (a cell with a comma in it needs quotes)" : "");
}

std::optional<std::size_t> group_column(const LogTable& table, const LogRequest& request) {
  return request.by.empty() ? std::nullopt : std::optional(table.find(request.by, "by"));
}

std::optional<std::size_t> listed_rounds_column(const LogTable& table, std::string_view heading) {
  constexpr std::array<std::string_view, 3> first_headings{"round", "pay", "outcome"};
  const auto name_of = [&](std::size_t column) { return lower_case(table.name_of(column)); };
  // A DataFrame may have put its index in front. In any other order, the headings may well be someone's own.
  const std::size_t first = table.has_headings() && name_of(0) != first_headings.front() ? 1 : 0;
  for (std::size_t column = first; table.has_headings() && column < table.width(); ++column) {
    if (column - first < first_headings.size() && name_of(column) != first_headings.at(column - first)) {
      break;
    }
    if (name_of(column) == heading) {
      return column;
    }
  }
  return std::nullopt;
}

std::string note_on_gaps(const LogTable& table, std::span<const SampleRow> sample) {
  const std::optional<std::size_t> outcome = listed_rounds_column(table, "outcome");
  constexpr std::size_t min_rows = 10;
  if (!outcome || sample.size() < min_rows || counts_rows(column_cells(sample, *outcome - 2))) {
    return "";
  }
  return " The numbers of its rounds have gaps. If they were chosen by pay or by feature, they are no fair sample.";
}

std::vector<std::string_view> column_cells(std::span<const SampleRow> rows, std::size_t column) {
  std::vector<std::string_view> cells;
  for (const SampleRow& row : rows) {
    if (!row.at(column).empty()) {
      cells.push_back(row.cells[column]);
    }
  }
  return cells;
}

bool counts_rows(Cells cells) {
  std::size_t up = 0;
  std::size_t down = 0;
  std::size_t steps = 0;
  std::optional<std::uint64_t> last;
  for (const std::string_view cell : cells) {
    if (const std::optional<std::uint64_t> number = read_logged_count(cell)) {
      steps += last ? 1U : 0U;
      up += last && *number == *last + 1 ? 1U : 0U;
      down += last && *number + 1 == *last ? 1U : 0U;
      last = number;
    }
  }
  return steps >= 2 && 4 * std::max(up, down) >= 3 * steps;
}

}  // namespace longrun
