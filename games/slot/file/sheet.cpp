#include "games/slot/file/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "analysis/tables/numbers.hpp"
#include "analysis/tables/table_reader.hpp"
#include "engine/support/text.hpp"
#include "games/slot/file/strips.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::slot {
namespace {

constexpr std::size_t max_columns = 32;
constexpr std::size_t max_other_rows = 1000;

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

// "Base reel_1" starts with the word "base" and ends with the word "reel".
bool has_word(std::string_view cell, std::initializer_list<std::string_view> words, bool as_last) {
  const std::string text = lower_case(cell);
  constexpr std::string_view marks = "0123456789 _-#.:()";
  const std::string_view head = std::string_view(text).substr(0, text.find_last_not_of(marks) + 1);
  const std::string_view word =
      as_last ? head.substr(head.find_last_of(marks) + 1) : head.substr(0, head.find_first_of(marks));
  return std::ranges::find(words, word) != words.end();
}

// It says whether its last cells differ only in their numbers, as "R1,R2,R3" do.
bool numbers_columns(const SheetRow& row) {
  const auto stem = [](std::string_view cell) { return cell.substr(0, cell.find_last_not_of("0123456789") + 1); };
  const std::vector<std::string_view> cells = row.filled();
  return cells.size() > 1 && number_in_heading(cells.back()) && stem(cells.back()) == stem(cells[cells.size() - 2]);
}

std::optional<std::uint64_t> whole_number_with_exponent(std::string cell) {
  std::ranges::replace(cell, ',', '.');
  const std::optional<Decimal> number = cell.ends_with('%') ? std::nullopt : parse_decimal(cell);
  return number && number->value.get_den() == 1 && number->value.get_num().fits_ulong_p()
             ? std::optional(number->value.get_num().get_ui())
             : std::nullopt;
}

}  // namespace

bool is_reel_heading(std::string_view cell) { return has_word(cell, {"reel", "strip", "symbol"}, true); }

bool is_stop_heading(std::string_view cell) {
  return cell == "#" || has_word(cell, {"stop", "pos", "position", "index", "no", "nr", "row"}, false);
}

bool is_total_heading(std::string_view cell) {
  return has_word(cell, {"total", "totals", "sum"}, true) || has_word(cell, {"total", "totals", "sum"}, false);
}

std::optional<std::uint64_t> number_in_heading(std::string_view cell) {
  constexpr std::string_view digits = "0123456789";
  const std::size_t last = cell.find_last_not_of(digits) + 1;
  cell.remove_prefix(last < cell.size() ? last : std::min(cell.size(), cell.find_first_of(digits)));
  return whole_number_in(cell.substr(0, cell.find_first_not_of(digits)));
}

std::optional<std::uint64_t> whole_number_in(std::string_view cell) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), number);
  const std::string_view rest(end, cell.data() + cell.size());
  if (error == std::errc() && rest.find_first_of("eE") != std::string_view::npos) {
    return whole_number_with_exponent(std::string(cell));
  }
  // Three zeros could be a thousand.
  const bool is_whole = rest.empty() || rest == ".0" || rest == ",0" || rest == ".00" || rest == ",00";
  return error == std::errc() && is_whole ? std::optional(number) : std::nullopt;
}

std::vector<std::string_view> SheetRow::filled() const {
  std::vector<std::string_view> found(cells.begin(), cells.end());
  std::erase(found, "");
  return found;
}

bool SheetRow::counts_up() const {
  const std::vector<std::string_view> found = filled();
  std::uint64_t next = found.size() > 1 && found.front() == "0" ? 0 : 1;
  return found.size() > 1 &&
         std::ranges::all_of(found, [&](std::string_view cell) { return cell == std::to_string(next++); });
}

Sheet::Sheet(const NamedText& file, bool has_comments) : label(file.label) {
  TableReader table(bytes_of(file.text), label,
                    {.encoding = "UTF-8", .has_comments = has_comments, .range = TablePath(label).range});
  std::size_t filled_rows = 0;
  while (table.next()) {
    std::span<const std::string_view> cells = table.cells();
    while (!cells.empty() && cells.back().empty()) {
      cells = cells.first(cells.size() - 1);
    }
    if (cells.size() > max_columns) {
      table.fail(fmt::format("this row has {}; put each reel in a column, with its stops running down",
                             counted(cells.size(), "cell")));
    }
    if (const auto error = std::ranges::find_if(cells, is_spreadsheet_error); error != cells.end()) {
      table.fail(fmt::format("{} is a spreadsheet's error; fix the formula and export again", in_quotes(*error)));
    }
    if (!cells.empty() && ++filled_rows > max_stops + max_other_rows) {
      table.fail(fmt::format("a reel has at most {} stops", with_commas(max_stops)));
    }
    if (!cells.empty() || (!rows.empty() && !rows.back().cells.empty())) {
      rows.push_back({.line = table.line(), .cells = {cells.begin(), cells.end()}});
    }
  }
  drop_empty_last_rows(rows);
  if (rows.empty()) {
    fail(1, "this file is empty; save the table in it");
  }
  if (const std::string_view first = rows.front().filled().front();
      first.starts_with('[') && !first.ends_with(']') && rows.back().cells.back().ends_with(']')) {
    fail(rows.front().line, "this is JSON, not CSV; save it with one reel a column, or put its lists in the game file");
  }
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

std::string Sheet::describe(std::size_t column) const {
  return header.at(column).empty() ? fmt::format("column {}", column + 1)
                                   : fmt::format("column {} ({})", column + 1, in_quotes(header.at(column)));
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
    fail(rows.front().line,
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
      fail(row.line,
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
    if (has_word(header.at(column), {"note", "notes", "comment", "comments", "remark", "remarks", "description"},
                 true)) {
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
        fail(rows[column.cells.size()].line,
             fmt::format("{} is empty here, but goes on with {} on line {}; fill each stop (a blank needs a "
                         "name, such as BLANK), and remove what is not a stop",
                         describe(place), in_quotes(rows[row].at(place)), rows[row].line));
      }
      if (row == max_stops) {
        fail(rows[row].line, fmt::format("a reel has at most {} stops", with_commas(max_stops)));
      }
      column.cells.push_back({.line = rows[row].line, .text = rows[row].cells[place]});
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
      fail(header.line, fmt::format("{} is not numbered as the reels are; head it 'Reel N' if it is one, or else "
                                    "'Stop' or 'Notes'",
                                    describe(other->place)));
    }
    return;
  }
  std::ranges::stable_sort(reels, {}, number);
  for (std::size_t reel = 1; reel < reels.size(); ++reel) {
    if (number(reels[reel]) != number(reels[reel - 1]).value_or(0) + 1) {
      fail(header.line,
           fmt::format("{} follows {}; give each reel one column, numbered with no gap",
                       in_quotes(header.at(reels[reel].place)), in_quotes(header.at(reels[reel - 1].place))));
    }
  }
}

void Sheet::fail(std::uint64_t line, std::string_view message) const {
  throw InputError(fmt::format("{}:{}: {}", label, line, message));
}

}  // namespace longrun::slot
