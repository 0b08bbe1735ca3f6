#include "games/slot/file/sheet_cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "analysis/tables/numbers.hpp"
#include "analysis/tables/table_reader.hpp"
#include "analysis/tables/workbook.hpp"
#include "engine/support/text.hpp"
#include "games/slot/file/strips.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::slot {
namespace {

constexpr std::size_t max_columns = 32;
// An empty row may follow each stop, and titles and notes need room too.
constexpr std::size_t max_rows_of_sheet = (2 * max_stops) + 2000;
constexpr std::size_t max_sheet_cells = 4'000'000;

void drop_empty_last_rows(std::vector<SheetRow>& rows) {
  while (!rows.empty() && rows.back().cells.empty()) {
    rows.pop_back();
  }
}

void cut_empty_last_cells(SheetRow& row) {
  while (!row.cells.empty() && row.cells.back().empty()) {
    row.cells.pop_back();
  }
}

// Empty rows are kept only as one between two others.
void add_sheet_row(std::vector<SheetRow>& rows, SheetRow row) {
  cut_empty_last_cells(row);
  if (!row.cells.empty() || (!rows.empty() && !rows.back().cells.empty())) {
    rows.push_back(std::move(row));
  }
}

// The delimiter is not yet certain, and a comment's quotes need not close.
SheetRow cells_of_comment(std::string_view line) {
  SheetRow row;
  for (std::size_t at = 0; at <= line.size() && row.cells.size() < max_columns;) {
    const std::size_t end = std::min(line.find_first_of(",;\t|", at), line.size());
    row.cells.emplace_back(trimmed(line.substr(at, end - at)));
    at = end + 1;
  }
  return row;
}

constexpr std::string_view marks_between_words = "0123456789 _-#.:()";

// "Base reel_1" ends with the word "reel".
bool ends_with_word(std::string_view cell, std::initializer_list<std::string_view> words) {
  const std::string_view head = cell.substr(0, cell.find_last_not_of(marks_between_words) + 1);
  return starts_with_word(head.substr(head.find_last_of(marks_between_words) + 1), words);
}

// It says whether its last cells differ only in their numbers, as "R1,R2,R3" do.
bool numbers_columns(const SheetRow& row) {
  const auto stem = [](std::string_view cell) { return cell.substr(0, cell.find_last_not_of("0123456789") + 1); };
  const std::vector<std::string_view> cells = row.filled();
  return cells.size() > 1 && number_in_heading(cells.back()) && stem(cells.back()) == stem(cells[cells.size() - 2]);
}

}  // namespace

bool starts_with_word(std::string_view cell, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, lower_case(cell.substr(0, cell.find_first_of(marks_between_words)))) != words.end();
}

bool has_word(std::string_view cell, std::initializer_list<std::string_view> words) {
  for (std::size_t at = cell.find_first_not_of(marks_between_words); at != std::string_view::npos;
       at = cell.find_first_not_of(marks_between_words, cell.find_first_of(marks_between_words, at))) {
    if (starts_with_word(cell.substr(at), words)) {
      return true;
    }
  }
  return false;
}

bool is_reel_heading(std::string_view cell) { return ends_with_word(cell, {"reel", "strip", "symbol"}); }

bool is_stop_heading(std::string_view cell) {
  return cell == "#" || starts_with_word(cell, {"stop", "pos", "position", "index", "no", "nr", "row"});
}

bool is_total_heading(std::string_view cell) {
  return ends_with_word(cell, {"total", "totals", "sum"}) || starts_with_word(cell, {"total", "totals", "sum"});
}

bool is_remark_heading(std::string_view cell) {
  return ends_with_word(cell, {"note", "notes", "comment", "comments", "remark", "remarks", "description"});
}

std::optional<std::uint64_t> number_in_heading(std::string_view cell) {
  constexpr std::string_view digits = "0123456789";
  const std::size_t last = cell.find_last_not_of(digits) + 1;
  cell.remove_prefix(last < cell.size() ? last : std::min(cell.size(), cell.find_first_of(digits)));
  return whole_number_in(cell.substr(0, cell.find_first_not_of(digits)));
}

std::optional<Fraction> number_in(std::string_view cell) {
  std::string text(cell);
  std::ranges::replace(text, ',', '.');
  const std::optional<Decimal> number = text.ends_with('%') ? std::nullopt : parse_decimal(text);
  return number ? std::optional(number->value) : std::nullopt;
}

std::optional<std::uint64_t> whole_number_in(std::string_view cell) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), number);
  const std::string_view rest(end, cell.data() + cell.size());
  if (error == std::errc() && rest.find_first_of("eE") != std::string_view::npos) {
    const Fraction value = number_in(cell).value_or(-1);
    return value.get_den() == 1 && value.get_num().fits_ulong_p() ? std::optional(value.get_num().get_ui())
                                                                  : std::nullopt;
  }
  // Three zeros could be a thousand.
  const bool is_whole = rest.empty() || rest == ".0" || rest == ",0" || rest == ".00" || rest == ",00";
  return error == std::errc() && is_whole ? std::optional(number) : std::nullopt;
}

bool may_be_thousands(std::string_view number) {
  const std::size_t mark = number.find_first_of(".,");
  return mark > 0 && mark <= 3 && number.size() == mark + 4 && number.front() != '0';
}

std::string folded_cell(std::string_view cell) {
  const std::optional<std::uint64_t> number = whole_number_in(cell);
  return number && cell.find_first_of(".,+") != std::string_view::npos ? std::to_string(*number) : caseless(cell);
}

std::vector<std::string_view> SheetRow::filled() const {
  std::vector<std::string_view> found(cells.begin(), cells.end());
  std::erase(found, "");
  return found;
}

std::size_t SheetRow::first_filled() const {
  return static_cast<std::size_t>(std::ranges::find_if_not(cells, &std::string::empty) - cells.begin());
}

bool SheetRow::counts_up() const {
  const std::vector<std::string_view> found = filled();
  std::uint64_t next = found.size() > 1 && found.front() == "0" ? 0 : 1;
  return found.size() > 1 &&
         std::ranges::all_of(found, [&](std::string_view cell) { return cell == std::to_string(next++); });
}

Sheet::Sheet(const SheetSource& source) : label(source.file.label), path(source.path) {
  const auto is_comment = [&](std::uint64_t /*line*/, std::string_view text) {
    return !source.is_no_comment(cells_of_comment(text));
  };
  TableReader table(bytes_of(source.file.text), label,
                    {.encoding = "UTF-8", .accept_comment = is_comment, .range = TablePath(label).range});
  left_column = table.first_column();
  for (std::size_t cell_count = 0; table.next();) {
    std::span<const std::string_view> cells = table.cells();
    while (!cells.empty() && cells.back().empty()) {
      cells = cells.first(cells.size() - 1);
    }
    cell_count += cells.size();
    if (cell_count > max_sheet_cells || rows.size() > max_rows_of_sheet) {
      table.fail(fmt::format("a reel has at most {} stops; give the range of the table, as in \"{}\"",
                             with_commas(max_stops), printable(TablePath(source.path).with({0, 1, 4, 100}))));
    }
    add_sheet_row(rows, {.line = table.line(), .number = table.row(), .cells = {cells.begin(), cells.end()}});
  }
  drop_empty_last_rows(rows);
}

Sheet Sheet::checked() && {
  if (rows.empty()) {
    const std::optional<CellRange> given = TablePath(label).range;
    fail(
        SheetRow{.line = given ? given->first_row : 1, .number = given ? given->first_row : 1},
        given ? "this range is empty; give the cells that hold the table" : "this file is empty; save the table in it");
  }
  for (const SheetRow& row : rows) {
    if (row.cells.size() > max_columns) {
      fail(row.cell(row.cells.size() - 1),
           fmt::format("this row has {}, and a table has at most {} columns; put each reel in a column, with its "
                       "stops running down",
                       counted(row.cells.size(), "cell"), max_columns));
    }
    if (const auto error = std::ranges::find_if(row.cells, is_spreadsheet_error); error != row.cells.end()) {
      fail(row.cell(static_cast<std::size_t>(error - row.cells.begin())),
           *error == uncalculated_cell
               ? fmt::format("it {}", uncalculated_fault)
               : fmt::format("{} is a spreadsheet's error; fix the formula and export again", in_quotes(*error)));
    }
  }
  if (const std::string_view first = rows.front().filled().front();
      first.starts_with('[') && !first.ends_with(']') && rows.back().cells.back().ends_with(']')) {
    fail(rows.front(), "this is JSON, not CSV; save it with one reel a column, or put its lists in the game file");
  }
  return std::move(*this);
}

std::span<const SheetRow> Sheet::rows_of(const CellRange& range) const {
  return {std::ranges::lower_bound(rows, range.first_row, {}, &SheetRow::number),
          std::ranges::upper_bound(rows, range.last_row, {}, &SheetRow::number)};
}

Sheet Sheet::part(const CellRange& range) const {
  Sheet cut;
  cut.label = label;
  cut.path = path;
  cut.left_column = range.first_column;
  for (const SheetRow& row : rows_of(range)) {
    const auto place = [&](std::size_t column) {
      return row.cells.begin() + static_cast<std::ptrdiff_t>(std::min(column - left_column, row.cells.size()));
    };
    add_sheet_row(
        cut.rows,
        {.line = row.line, .number = row.number, .cells = {place(range.first_column), place(range.last_column + 1)}});
  }
  drop_empty_last_rows(cut.rows);
  return cut;
}

CellRange Sheet::range(CellRange cells) const {
  cells.first_column += left_column;
  cells.last_column += left_column;
  return cells;
}

std::string Sheet::smaller_range_advice(const CellRange& cells) const {
  const TablePath table(path);
  return table.range
             ? ""
             : fmt::format(". To leave cells out, give a smaller range than \"{}\"", printable(table.with(cells)));
}

std::string Sheet::smaller_range_advice() const {
  const SheetRow& top = header.cells.empty() ? rows.front() : header;
  return smaller_range_advice(range({0, top.number, std::max(width(), top.cells.size()) - 1, rows.back().number}));
}

std::size_t Sheet::width() const {
  std::size_t widest = 0;
  for (const SheetRow& row : rows) {
    widest = std::max(widest, row.cells.size());
  }
  return widest;
}

std::size_t Sheet::first_column() const {
  for (std::size_t column = 0, end = width(); column < end; ++column) {
    if (std::ranges::count_if(rows, [&](const SheetRow& row) { return !row.at(column).empty(); }) > 1) {
      return column;
    }
  }
  return 0;
}

FileValue::Place Sheet::place_of(const SheetCell& cell) const {
  return {.line = cell.line, .name = "cell " + cell_name(left_column + cell.column, cell.row)};
}

std::string Sheet::describe(std::size_t column) const {
  const std::string name = "column " + column_letters(left_column + column);
  return header.at(column).empty() ? name : fmt::format("{} ({})", name, in_quotes(header.at(column)));
}

void Sheet::drop_rows_above(std::vector<SheetRow>::iterator first) {
  if (header.cells.empty() && first != rows.begin() && numbers_columns(*(first - 1))) {
    header = *(first - 1);
  }
  rows.erase(rows.begin(), first);
}

void Sheet::take_stop_numbers(std::size_t column) {
  const auto is_numbered = [&](const SheetRow& row) { return whole_number_in(row.at(column)).has_value(); };
  if (!rows.empty() && std::ranges::none_of(rows, is_numbered)) {
    fail(rows.front().cell(column),
         fmt::format("{} should hold stop numbers; write them in plain digits, or remove it", describe(column)));
  }
  // Below the last number, a row that fills the reels alone is a stop whose number was forgotten.
  while (!rows.empty() && !is_numbered(rows.back()) && (rows.back().cells.empty() || !rows.back().at(column).empty())) {
    rows.pop_back();
  }
  drop_rows_above(std::ranges::find_if(rows, is_numbered));
  std::erase_if(rows, [](const SheetRow& row) { return row.cells.empty(); });
  std::uint64_t next = !rows.empty() && whole_number_in(rows.front().at(column)) == 0 ? 0 : 1;
  for (SheetRow& row : rows) {
    if (whole_number_in(row.at(column)) != next) {
      fail(row.cell(column),
           fmt::format("stop {} should come here, but {} has {}; number the stops in order, from 0 "
                       "or 1, or remove that column",
                       next, describe(column), row.at(column).empty() ? "nothing" : in_quotes(row.at(column))));
    }
    ++next;
  }
  clear_column(column);
}

void Sheet::clear_column(std::size_t column) {
  for (SheetRow& row : rows) {
    if (column < row.cells.size()) {
      row.cells[column].clear();
      cut_empty_last_cells(row);
    }
  }
  drop_empty_last_rows(rows);
}

void Sheet::drop_remarks() {
  for (std::size_t column = 0; column < header.cells.size(); ++column) {
    if (is_remark_heading(header.at(column))) {
      clear_column(column);
    }
  }
}

void Sheet::drop_totals() {
  constexpr std::array words{"total", "totals", "sum", "count", "length", "stops"};
  while (!rows.empty()) {
    const std::vector<std::string_view> cells = rows.back().filled();
    std::string word = lower_case(cells.front());
    std::erase(word, ':');
    if (cells.size() < 2 || std::ranges::find(words, word) == words.end() ||
        !std::all_of(cells.begin() + 1, cells.end(), whole_number_in)) {
      return;
    }
    rows.pop_back();
    drop_empty_last_rows(rows);
  }
}

std::vector<SheetColumn> Sheet::columns() const {
  std::vector<SheetColumn> found;
  for (std::size_t place = 0, end = width(); place < end; ++place) {
    SheetColumn column{.place = place};
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (rows[row].at(place).empty()) {
        continue;
      }
      if (column.cells.size() < row) {
        fail(rows[column.cells.size()].cell(place),
             fmt::format("{} is empty here, but goes on with {} in {}; fill each stop (a blank needs a "
                         "name, such as BLANK), and remove what is not a stop",
                         describe(place), in_quotes(rows[row].at(place)),
                         cell_name(left_column + place, rows[row].number)));
      }
      if (row == max_stops) {
        fail(rows[row].cell(place), fmt::format("a reel has at most {} stops", with_commas(max_stops)));
      }
      column.cells.push_back(rows[row].cell(place));
    }
    if (!column.cells.empty()) {
      found.push_back(std::move(column));
    }
  }
  return found;
}

void Sheet::sort_by_heading(std::vector<SheetColumn>& reels) const {
  const auto number = [&](const SheetColumn& reel) { return number_in_heading(header.at(reel.place)); };
  const auto is_numbered = [&](const SheetColumn& reel) { return number(reel).has_value(); };
  if (const auto other = std::ranges::find_if_not(reels, is_numbered); other != reels.end()) {
    if (std::ranges::count_if(reels, is_numbered) > 1) {
      fail(header.cell(other->place),
           fmt::format("{} is not numbered as the reels are; head it 'Reel N' if it is one, or else "
                       "'Stop' or 'Notes'",
                       describe(other->place)));
    }
    return;
  }
  std::ranges::stable_sort(reels, {}, number);
  for (std::size_t reel = 1; reel < reels.size(); ++reel) {
    if (number(reels[reel]) != number(reels[reel - 1]).value_or(0) + 1) {
      fail(header.cell(reels[reel].place),
           fmt::format("{} follows {}; give each reel one column, numbered with no gap",
                       in_quotes(header.at(reels[reel].place)), in_quotes(header.at(reels[reel - 1].place))));
    }
  }
}

void Sheet::fail(const SheetCell& cell, std::string_view message, std::vector<CellRange> parts) const {
  SheetError error(fmt::format("{}:{}: {}: {}", label, cell.line, place_of(cell).name, message));
  error.column = left_column + cell.column;
  error.row = cell.row;
  error.parts = std::move(parts);
  throw SheetError(std::move(error));
}

void Sheet::fail(const SheetRow& row, std::string_view message) const { fail(row.cell(row.first_filled()), message); }

void Sheet::ask_about_thousands(const SheetCell& cell) const {
  const std::size_t mark = cell.text.find_first_of(".,");
  fail(cell, fmt::format("{0} could be thousands or decimals; write {1}{2} or {1}.{2}0", in_quotes(cell.text),
                         cell.text.substr(0, mark), cell.text.substr(mark + 1)));
}

std::set<std::string> cells_in(const NamedText& file, Comments comments) {
  std::set<std::string> found;
  const auto gather = [&](const SheetRow& row) {
    std::ranges::transform(row.filled(), std::inserter(found, found.end()), caseless);
  };
  std::set<std::string> first_cells;
  const auto gather_from_comment = [&](SheetRow row) {
    if (comments == Comments::included && row.filled().size() > 1) {
      first_cells.insert(caseless(std::exchange(row.cells.front(), "")));
      gather(row);
    }
    return false;
  };
  std::ranges::for_each(Sheet({.file = file, .path = file.label, .is_no_comment = gather_from_comment}).rows, gather);
  // "#BAR" is a stop turned into a comment, if BAR stands elsewhere.
  std::erase_if(first_cells,
                [&](std::string_view cell) { return found.contains(std::string(trimmed(cell.substr(1)))); });
  found.merge(first_cells);
  return found;
}

}  // namespace longrun::slot
