#include "games/slot/file/line_csv.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "engine/support/text.hpp"
#include "games/slot/file/table_search.hpp"

namespace longrun::slot {
namespace {

constexpr std::string_view no_line_found = "no line was found; give each line a row, with a whole number for each reel";

// It takes "Line" and "Payline no.", but not "Line 1".
bool heads_line_numbers(std::string_view cell) {
  return !number_in_heading(cell) &&
         (is_stop_heading(cell) ||
          starts_with_word(cell, {"line", "lines", "payline", "paylines", "pay", "win", "id"}));
}

// Bare numbers head the reels if the corner holds no line's own number or name.
bool numbers_the_reels(SheetRow row, std::size_t corner) {
  if (heads_line_numbers(row.at(corner))) {
    row.cells[corner].clear();
  }
  return row.at(corner).empty() && row.counts_up();
}

void take_lines_header(Sheet& sheet) {
  std::erase_if(sheet.rows, [](const SheetRow& row) { return row.cells.empty(); });
  auto first = std::ranges::find_if(sheet.rows, [](const SheetRow& row) {
    return std::ranges::any_of(row.cells, [](const std::string& cell) { return whole_number_in(cell).has_value(); });
  });
  if (sheet.rows.end() - first > 1 && numbers_the_reels(*first, (first + 1)->first_filled())) {
    ++first;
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
  if (std::erase_if(reels, is_headed_as_label) == 0 && reels.size() > reel_count &&
      labels_the_lines(sheet, reels.front())) {
    reels.erase(reels.begin());
  }
  for (const SheetColumn& reel : reels) {
    if (const SheetCell heading = sheet.header.cell(reel.place);
        number_in_heading(heading.text) && starts_with_word(heading.text, {"line", "payline", "l"})) {
      sheet.fail(heading,
                 "the lines run down this table; transpose it, to give each line a row and each reel a column");
    }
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

// Each line keeps its line of the file, so that the one reader of lines can name it.
std::string lines_as_toml(Sheet sheet, const WindowSize& window) {
  take_lines_header(sheet);
  const std::vector<SheetColumn> reels = columns_of_lines(sheet, window.reels);
  const std::uint64_t top = number_of_top_row(reels, window.rows);
  std::string toml = "lines = [";
  std::uint64_t line = 1;
  for (const SheetRow& row : sheet.rows) {
    std::vector<std::uint64_t> path;
    for (const SheetColumn& reel : reels) {
      const std::optional<std::uint64_t> number = whole_number_in(row.at(reel.place));
      if (!number || *number < top || *number >= top + window.rows) {
        sheet.fail(row.cell(reel.place),
                   fmt::format("{} is no row of a window of {}; count the rows from 1 at the top, or raise 'rows'",
                               in_quotes(row.at(reel.place)), counted(window.rows, "row")));
      }
      path.push_back(*number + 1 - top);
    }
    toml.append(row.line - std::exchange(line, row.line), '\n');
    toml += fmt::format("[{}],", fmt::join(path, ","));
  }
  return toml + "]";
}

}  // namespace

FileValue lines_in_csv(const NamedText& file, const std::string& path, const WindowSize& window) {
  // Where every line starts with '#', that is part of its number.
  const bool has_comments = std::ranges::any_of(
      cells_in(file, Comments::left_out), [](const std::string& cell) { return whole_number_in(cell).has_value(); });
  const auto is_no_comment = [&](const SheetRow& row) {
    return row.filled().size() > 2 && (row.at(0) == "#" || (!has_comments && whole_number_in(row.at(0).substr(1))));
  };
  const std::string toml = read_table({.file = file, .path = path, .is_no_comment = is_no_comment},
                                      [&](Sheet sheet) { return lines_as_toml(std::move(sheet), window); });
  return FileValue::parse(toml, file.label).entries().front();
}

}  // namespace longrun::slot
