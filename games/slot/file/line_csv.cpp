#include "games/slot/file/csv_tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "engine/support/text.hpp"
#include "games/slot/file/sheet_cells.hpp"

namespace longrun::slot {
namespace {

constexpr std::string_view no_line_found = "no line was found; give each line a row, with a whole number for each reel";

// It takes "Line" and "Payline no.", but not "Line 1".
bool heads_line_numbers(std::string_view cell) {
  return !number_in_heading(cell) &&
         (is_stop_heading(cell) ||
          starts_with_word(cell, {"line", "lines", "payline", "paylines", "pay", "win", "id"}));
}

bool has_whole_number(const SheetRow& row) {
  return std::ranges::any_of(row.cells, [](const std::string& cell) { return whole_number_in(cell).has_value(); });
}

// Bare numbers head the reels if the corner holds no line's own number or name.
bool numbers_the_reels(SheetRow row, std::size_t corner) {
  if (heads_line_numbers(row.at(corner))) {
    row.cells[corner].clear();
  }
  return row.at(corner).empty() && row.counts_up();
}

// A row such as 1,2,3,4,5 is no line if the window is not that tall.
bool numbers_the_reels_alone(const SheetRow& row, std::size_t rows) {
  return row.counts_up() && whole_number_in(row.cells.back()) > rows;
}

void take_lines_header(Sheet& sheet, std::size_t rows) {
  std::erase_if(sheet.rows, [](const SheetRow& row) { return row.cells.empty(); });
  auto first = std::ranges::find_if(sheet.rows, has_whole_number);
  if (sheet.rows.end() - first > 1 &&
      (numbers_the_reels(*first, (first + 1)->first_filled()) || numbers_the_reels_alone(*first, rows))) {
    ++first;
  } else if (first != sheet.rows.end() && (first == sheet.rows.begin() || (first - 1)->filled().size() < 2) &&
             first->counts_up() && std::ranges::count(sheet.rows, first->cells, &SheetRow::cells) > 1) {
    sheet.fail(*first,
               "this row could be a header, or a line that is listed twice; head the columns Reel 1, Reel 2 and so on");
  }
  if (first == sheet.rows.end()) {
    sheet.fail(sheet.rows.front(), no_line_found);
  }
  if (first != sheet.rows.begin() && (first - 1)->filled().size() > 1) {
    sheet.header = *(first - 1);
  }
  sheet.rows.erase(sheet.rows.begin(), first);
  const SheetRow first_line = sheet.rows.front();
  sheet.drop_remarks();
  if (sheet.rows.empty()) {
    sheet.fail(first_line, no_line_found);
  }
}

// A spare column before the reels may hold the lines' names or numbers.
bool labels_the_lines(const Sheet& sheet, const SheetColumn& column) {
  const std::optional<std::uint64_t> first = whole_number_in(column.cells.front().text);
  std::uint64_t next = first.value_or(0);
  return !number_in_heading(sheet.header.at(column.place)) &&
         std::ranges::all_of(column.cells, [&](const SheetCell& cell) {
           return whole_number_in(cell.text) == (first ? std::optional(next++) : std::nullopt);
         });
}

// With as many lines as reels, only the labels show which way the table runs.
void refuse_transposed_lines(const Sheet& sheet, const std::vector<SheetColumn>& columns) {
  constexpr std::string_view message =
      "the lines run down this table; transpose it, to give each line a row and each reel a column";
  const auto names_a_reel = [](const SheetCell& cell) {
    return number_in_heading(cell.text) && has_word(cell.text, {"reel", "r"});
  };
  for (const SheetColumn& column : columns) {
    const SheetCell heading = sheet.header.cell(column.place);
    if (number_in_heading(heading.text) && starts_with_word(heading.text, {"line", "payline", "l"})) {
      sheet.fail(heading, message);
    }
    if (std::ranges::all_of(column.cells, names_a_reel)) {
      sheet.fail(column.cells.front(), message);
    }
  }
}

std::vector<SheetColumn> columns_of_lines(const Sheet& sheet, std::size_t reel_count) {
  std::vector<SheetColumn> reels;
  for (std::size_t place = 0, end = sheet.width(); place < end; ++place) {
    SheetColumn column{.place = place};
    for (const SheetRow& row : sheet.rows) {
      column.cells.push_back(row.cell(place));
    }
    if (std::ranges::any_of(column.cells, [](const SheetCell& cell) { return !cell.text.empty(); })) {
      reels.push_back(std::move(column));
    }
  }
  const auto is_headed_as_label = [&](const SheetColumn& column) {
    return heads_line_numbers(sheet.header.at(column.place));
  };
  refuse_transposed_lines(sheet, reels);
  std::erase_if(reels, is_headed_as_label);
  while (reels.size() > reel_count && labels_the_lines(sheet, reels.front())) {
    reels.erase(reels.begin());
  }
  if (reels.size() != reel_count) {
    sheet.fail(reels.size() > reel_count ? reels[reel_count].cells.front() : sheet.rows.front().cell(sheet.width()),
               fmt::format("the lines have {}, but the game has {}; give each line a row, and each reel a column",
                           counted(reels.size(), "column"), counted(reel_count, "reel")));
  }
  sheet.sort_by_heading(reels);
  return reels;
}

// Only a table that has both row 0 and the last row counted from 0, and none beyond, can be sure to count from 0.
std::uint64_t number_of_top_row(const std::vector<SheetColumn>& reels, std::size_t rows) {
  std::uint64_t least = UINT64_MAX;
  std::uint64_t most = 0;
  for (const SheetColumn& reel : reels) {
    for (const SheetCell& cell : reel.cells) {
      least = std::min(least, whole_number_in(cell.text).value_or(least));
      most = std::max(most, whole_number_in(cell.text).value_or(most));
    }
  }
  return least == 0 && most + 1 == rows ? 0 : 1;
}

// The table becomes TOML, so that the one reader of lines checks it.
FileValue lines_in_sheet(Sheet sheet, const WindowSize& window) {
  take_lines_header(sheet, window.rows);
  const std::vector<SheetColumn> reels = columns_of_lines(sheet, window.reels);
  const std::uint64_t top = number_of_top_row(reels, window.rows);
  std::string toml = "lines = [";
  std::vector places{sheet.place_of(reels.front().cells.front())};
  for (const SheetRow& row : sheet.rows) {
    std::vector<std::uint64_t> path;
    places.push_back(sheet.place_of(row.cell(reels.front().place)));
    for (const SheetColumn& reel : reels) {
      const std::optional<std::uint64_t> number = whole_number_in(row.at(reel.place));
      if (!number || *number < top || *number >= top + window.rows) {
        sheet.fail(row.cell(reel.place),
                   fmt::format("{} is no row of a window of {}; count the rows from 1 at the top, or raise 'rows'",
                               in_quotes(row.at(reel.place)), counted(window.rows, "row")));
      }
      path.push_back(*number + 1 - top);
      places.push_back(sheet.place_of(row.cell(reel.place)));
    }
    toml += fmt::format("[{}],", fmt::join(path, ","));
  }
  return FileValue::parse(toml + "]", sheet.label, places, sheet.smaller_range_advice()).entries().front();
}

}  // namespace

FileValue lines_in_csv(const NamedText& file, const std::string& path, const WindowSize& window) {
  // Where every line starts with '#', that is part of its number.
  const auto is_line = [](const SheetRow& row) { return has_whole_number(row) && !numbers_the_reels(row, 0); };
  const bool has_comments = std::ranges::any_of(
      Sheet({.file = file, .path = path, .is_no_comment = [](const SheetRow& /*row*/) { return false; }}).rows,
      is_line);
  const auto is_no_comment = [&](const SheetRow& row) {
    return row.filled().size() > 2 && (row.at(0) == "#" || (!has_comments && whole_number_in(row.at(0).substr(1))));
  };
  return read_table({.file = file, .path = path, .is_no_comment = is_no_comment},
                    [&](Sheet sheet) { return lines_in_sheet(std::move(sheet), window); });
}

}  // namespace longrun::slot
