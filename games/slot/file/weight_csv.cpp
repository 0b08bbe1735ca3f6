#include "games/slot/file/weight_csv.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "engine/support/text.hpp"
#include "games/slot/file/sheet.hpp"

namespace longrun::slot {
namespace {

std::size_t numbers_in_row(const SheetRow& row) {
  return static_cast<std::size_t>(
      std::ranges::count_if(row.cells, [](std::string_view cell) { return whole_number_in(cell).has_value(); }));
}

// The longest reel says how many rows of weights to expect. Only rows beyond those may be titles with numbers in them.
void take_weights_header(Sheet& sheet, const std::vector<Strip>& strips) {
  std::vector<SheetRow>& rows = sheet.rows;
  // A weight is never left empty, so an empty row cannot be a stop.
  std::erase_if(rows, [](const SheetRow& row) { return row.cells.empty(); });
  rows.erase(std::ranges::find_if(rows.rbegin(), rows.rend(), numbers_in_row).base(), rows.end());
  const std::size_t stops = std::ranges::max_element(strips, {}, &Strip::size)->size();
  const auto first = std::ranges::find_if(rows, [&](const SheetRow& row) {
    const auto rows_left = static_cast<std::size_t>(rows.data() + rows.size() - &row);
    if (rows_left <= stops) {
      return numbers_in_row(row) > 0 || (rows_left == stops && starts_with_digit(row.filled().front()));
    }
    return whole_number_in(row.filled().front()) && row.filled().size() >= strips.size() &&
           (rows_left > stops + 1 || !row.counts_up());
  });
  if (first == rows.end()) {
    sheet.fail(1, fmt::format("no row has weights for {}; give each reel a column of whole numbers",
                              counted(strips.size(), "reel")));
  }
  // A row of units may stand below the header, and a title above it.
  const auto has_numbers = [](const SheetRow& row) {
    return std::ranges::count_if(row.cells, [](std::string_view cell) { return number_in_heading(cell).has_value(); }) >
           1;
  };
  for (const SheetRow& row : std::span(rows.begin(), first)) {
    if (row.filled().size() > 1 && row.cells.size() >= strips.size() &&
        (has_numbers(row) || !has_numbers(sheet.header))) {
      sheet.header = row;
    }
  }
  rows.erase(rows.begin(), first);
}

void drop_headed_columns(Sheet& sheet) {
  sheet.drop_remarks();
  for (std::size_t column = 0; column < sheet.header.cells.size(); ++column) {
    const std::string heading(sheet.header.at(column));
    if (number_in_heading(heading)) {
      continue;
    }
    if (is_total_heading(heading)) {
      sheet.clear_column(column);
    } else if (is_stop_heading(heading) && sheet.header.filled().size() > 1) {
      sheet.take_stop_numbers(column);
    }
  }
}

bool numbers_the_rows(const Sheet& sheet, const SheetColumn& column) {
  std::uint64_t next = whole_number_in(column.cells.front().text) == 0 ? 0 : 1;
  return column.cells.size() == sheet.rows.size() &&
         std::ranges::all_of(column.cells, [&](const SheetCell& cell) { return whole_number_in(cell.text) == next++; });
}

bool sums_the_rows(const Sheet& sheet, std::size_t place) {
  return std::ranges::all_of(sheet.rows, [&](const SheetRow& row) {
    std::uint64_t sum = 0;
    for (std::size_t column = 0; column < place; ++column) {
      sum += whole_number_in(row.at(column)).value_or(0);
    }
    return whole_number_in(row.at(place)) == sum;
  });
}

// Stop numbers and totals show in their values too. With no column to spare, they stand where a reel is missing.
void drop_derived_columns(Sheet& sheet, std::size_t reels) {
  constexpr std::size_t min_rows_to_tell = 3;
  const auto is_spare = [&](std::size_t place, std::string_view what) {
    const bool has_spare = sheet.columns().size() > reels;
    if (!has_spare && sheet.rows.size() >= min_rows_to_tell && !number_in_heading(sheet.header.at(place))) {
      sheet.fail(sheet.rows.front().line,
                 fmt::format("{} could be {} or a reel's weights; give weights for each of the {} under a header such "
                             "as Stop,Reel 1,Reel 2,Reel 3",
                             sheet.describe(place), what, counted(reels, "reel")));
    }
    return has_spare && !is_reel_heading(sheet.header.at(place));
  };
  if (const std::vector<SheetColumn> columns = sheet.columns(); columns.size() > 1 &&
                                                                numbers_the_rows(sheet, columns.front()) &&
                                                                is_spare(columns.front().place, "stop numbers")) {
    sheet.clear_column(columns.front().place);
  }
  if (const std::vector<SheetColumn> columns = sheet.columns();
      columns.size() > 2 && sums_the_rows(sheet, columns.back().place) && is_spare(columns.back().place, "totals")) {
    sheet.clear_column(columns.back().place);
  }
}

std::vector<std::uint32_t> weights_of(const Sheet& sheet, const SheetColumn& column) {
  std::vector<std::uint32_t> weights;
  for (const SheetCell& cell : column.cells) {
    const std::uint64_t weight = whole_number_in(cell.text).value_or(UINT64_MAX);
    if (weight > UINT32_MAX) {
      sheet.fail(cell.line, fmt::format("{} in {} is not a weight; write a whole number from 0 to {} with no marks, or "
                                        "head the column 'Notes'",
                                        in_quotes(cell.text), sheet.describe(column.place), with_commas(UINT32_MAX)));
    }
    weights.push_back(static_cast<std::uint32_t>(weight));
  }
  return weights;
}

}  // namespace

std::vector<std::vector<std::uint32_t>> weights_in_csv(const NamedText& file, const std::vector<Strip>& strips) {
  Sheet sheet(file, true);
  sheet.drop_totals();
  take_weights_header(sheet, strips);
  const std::uint64_t first_line = sheet.rows.front().line;
  drop_headed_columns(sheet);
  drop_derived_columns(sheet, strips.size());
  std::vector<SheetColumn> columns = sheet.columns();
  sheet.sort_by_heading(columns);
  std::vector<std::vector<std::uint32_t>> weights;
  std::vector<std::string> names;
  for (const SheetColumn& column : columns) {
    weights.push_back(weights_of(sheet, column));
    names.push_back(sheet.describe(column.place));
  }
  if (weights.size() != strips.size()) {
    sheet.fail(first_line, fmt::format("the game has {}, but there are weights for {}{}{}; give each reel one column",
                                       counted(strips.size(), "reel"), weights.size(), names.empty() ? "" : ", in ",
                                       fmt::join(names, ", ")));
  }
  for (std::size_t reel = 0; reel < strips.size(); ++reel) {
    if (weights[reel].size() != strips[reel].size()) {
      sheet.fail(first_line, fmt::format("reel {} has {} but {}, read from here down in {}; give each stop one weight",
                                         reel + 1, counted(strips[reel].size(), "stop"),
                                         counted(weights[reel].size(), "weight"), names[reel]));
    }
  }
  return weights;
}

}  // namespace longrun::slot
