#include "games/slot/file/csv_tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <span>

#include "engine/support/text.hpp"
#include "games/slot/file/sheet_cells.hpp"
#include "games/slot/file/values.hpp"

namespace longrun::slot {
namespace {

constexpr std::size_t min_rows_to_tell = 3;

// It is a count of `weight_parts`, and empty for a cell that is no weight.
std::optional<std::uint64_t> parts_in(std::string_view cell) {
  const std::optional<std::uint64_t> whole = whole_number_in(cell);
  const std::optional<Fraction> weight = whole ? std::optional<Fraction>(*whole) : number_in(cell);
  if (!weight || *weight < 0 || *weight > UINT32_MAX || Fraction(*weight * weight_parts).get_den() != 1) {
    return std::nullopt;
  }
  return Integer(*weight * weight_parts).get_ui();
}

// Decimals after a label, as in "RTP, 0.96", are a remark.
bool has_weights(const SheetRow& row, const std::vector<std::string>& symbol_names) {
  const std::string_view first = row.filled().front();
  const bool is_labelled = !parts_in(first) && std::ranges::count(symbol_names, first) == 0;
  return std::ranges::any_of(row.cells, [&](std::string_view cell) {
    return whole_number_in(cell).has_value() || (!is_labelled && parts_in(cell).has_value());
  });
}

// The longest reel says how many rows of weights to expect. Only rows beyond those may be titles with numbers in them.
void take_weights_header(Sheet& sheet, const std::vector<Strip>& strips, const std::vector<std::string>& symbol_names) {
  const auto is_of_weights = [&](const SheetRow& row) { return has_weights(row, symbol_names); };
  std::vector<SheetRow>& rows = sheet.rows;
  const SheetRow top = rows.empty() ? SheetRow() : rows.front();
  // A weight is never left empty, so an empty row cannot be a stop.
  std::erase_if(rows, [](const SheetRow& row) { return row.cells.empty(); });
  rows.erase(std::ranges::find_if(rows.rbegin(), rows.rend(), is_of_weights).base(), rows.end());
  const std::size_t stops = std::ranges::max_element(strips, {}, &Strip::size)->size();
  const auto first = std::ranges::find_if(rows, [&](const SheetRow& row) {
    const auto rows_left = static_cast<std::size_t>(rows.data() + rows.size() - &row);
    if (rows_left <= stops) {
      return is_of_weights(row) || (rows_left == stops && starts_with_digit(row.filled().front()));
    }
    return (whole_number_in(row.filled().front()) || parts_in(row.filled().front())) &&
           row.filled().size() >= strips.size() && (rows_left > stops + 1 || !row.counts_up());
  });
  if (first == rows.end()) {
    sheet.fail(top, fmt::format("no row has weights for {}; give each reel a column of numbers",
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

// It returns whether one of them held stop numbers.
bool drop_headed_columns(Sheet& sheet) {
  sheet.drop_remarks();
  bool has_stop_numbers = false;
  for (std::size_t column = 0; column < sheet.header.cells.size(); ++column) {
    const std::string heading(sheet.header.at(column));
    if (number_in_heading(heading)) {
      continue;
    }
    if (is_total_heading(heading)) {
      sheet.clear_column(column);
    } else if (is_stop_heading(heading) && sheet.header.filled().size() > 1) {
      sheet.take_stop_numbers(column);
      has_stop_numbers = true;
    }
  }
  return has_stop_numbers;
}

// A column of symbols says which stop each row is for, so it must be the strip of every reel.
void drop_symbol_column(Sheet& sheet, const std::vector<Strip>& strips, const std::vector<std::string>& names) {
  const std::vector<SheetColumn> columns = sheet.columns();
  const auto symbols = std::ranges::find_if(columns, [&](const SheetColumn& column) {
    const std::string heading = lower_case(sheet.header.at(column.place));
    return heading == "symbol" || heading == "symbols";
  });
  if (symbols == columns.end()) {
    return;
  }
  for (std::size_t reel = 0; reel < strips.size(); ++reel) {
    for (std::size_t stop = 0; stop < std::min(strips[reel].size(), symbols->cells.size()); ++stop) {
      const SheetCell& cell = symbols->cells[stop];
      if (const std::string& name = names[strips[reel].at(stop)]; caseless(cell.text) != caseless(name)) {
        sheet.fail(
            cell,
            fmt::format("{} has {}, but stop {} of reel {} is {}; give the weights in the order of the stops",
                        sheet.describe(symbols->place), in_quotes(cell.text), stop + 1, reel + 1, in_quotes(name)));
      }
    }
  }
  sheet.clear_column(symbols->place);
}

// "Reel 2" and "R2" name a reel, whereas programs head any column "V2", "Column2" or "2".
bool names_a_reel(std::string_view heading) {
  const std::string text = lower_case(heading);
  const std::string stem = text.substr(0, text.find_first_of("0123456789 _"));
  return is_reel_heading(heading) || (number_in_heading(heading) && (stem == "r" || stem == "w" || stem == "weight" ||
                                                                     text.find("reel") != std::string::npos));
}

std::uint64_t weight_in(std::string_view cell) { return parts_in(cell).value_or(0); }

bool numbers_the_rows(const Sheet& sheet, const SheetColumn& column) {
  std::uint64_t next = whole_number_in(column.cells.front().text) == 0 ? 0 : 1;
  return column.cells.size() == sheet.rows.size() &&
         std::ranges::all_of(column.cells, [&](const SheetCell& cell) { return whole_number_in(cell.text) == next++; });
}

bool sums_the_rows(const Sheet& sheet, const SheetColumn& column) {
  return sheet.rows.front().filled().size() > 2 && std::ranges::all_of(sheet.rows, [&](const SheetRow& row) {
           return 2 * weight_in(row.at(column.place)) ==
                  std::transform_reduce(row.cells.begin(), row.cells.end(), std::uint64_t{0}, std::plus(), weight_in);
         });
}

// Stop numbers and totals show in their values too. With no column to spare, they stand where a reel is missing. It
// returns whether it took one out.
bool drop_derived_column(Sheet& sheet, std::size_t reels, bool (*is_derived)(const Sheet&, const SheetColumn&),
                         std::string_view what) {
  const std::vector<SheetColumn> columns = sheet.columns();
  const auto looks_derived = [&](const SheetColumn& column) { return is_derived(sheet, column); };
  const auto found = std::ranges::find_if(columns, [&](const SheetColumn& column) {
    return !names_a_reel(sheet.header.at(column.place)) && looks_derived(column);
  });
  if (found == columns.end()) {
    return false;
  }
  if (columns.size() > reels) {
    sheet.clear_column(found->place);
  } else if (sheet.rows.size() >= min_rows_to_tell && !std::ranges::all_of(columns, looks_derived)) {
    sheet.fail(found->cells.front(),
               fmt::format("{} could be {} or a reel's weights; give weights for each of the {} under a header such "
                           "as Stop,Reel 1,Reel 2,Reel 3",
                           sheet.describe(found->place), what, counted(reels, "reel")));
  }
  return columns.size() > reels;
}

void refuse_row_of_totals(const Sheet& sheet) {
  const auto ends_in_total = [](const SheetColumn& column) {
    const auto weight = [](const SheetCell& cell) { return weight_in(cell.text); };
    return column.cells.size() > min_rows_to_tell &&
           weight(column.cells.back()) == std::transform_reduce(column.cells.begin(), column.cells.end() - 1,
                                                                std::uint64_t{0}, std::plus(), weight);
  };
  if (const std::vector<SheetColumn> columns = sheet.columns();
      columns.size() > 1 && std::ranges::all_of(columns, ends_in_total)) {
    sheet.fail(sheet.rows.back(),
               "this row could be totals or a stop's weights; label it Total, or number the stops in a first column "
               "headed Stop");
  }
}

// A weight such as 2.5 shows that its mark stands for decimals in the others too.
std::set<char> decimal_marks_in(const std::vector<SheetColumn>& columns) {
  std::set<char> marks;
  for (const SheetColumn& column : columns) {
    for (const SheetCell& cell : column.cells) {
      if (const std::size_t mark = cell.text.find_first_of(".,");
          mark != std::string::npos && !may_be_thousands(cell.text)) {
        marks.insert(cell.text[mark]);
      }
    }
  }
  return marks;
}

std::vector<std::uint64_t> weights_of(const Sheet& sheet, const SheetColumn& column,
                                      const std::set<char>& decimal_marks) {
  std::vector<std::uint64_t> weights;
  for (const SheetCell& cell : column.cells) {
    const std::optional<std::uint64_t> weight = parts_in(cell.text);
    if (!weight) {
      sheet.fail(cell, fmt::format("{} in {} is not a weight; write a number from 0 to {} with at most four decimals, "
                                   "or head the column 'Notes'",
                                   in_quotes(cell.text), sheet.describe(column.place), with_commas(UINT32_MAX)));
    }
    if (may_be_thousands(cell.text) && !decimal_marks.contains(cell.text[cell.text.size() - 4])) {
      sheet.ask_about_thousands(cell);
    }
    weights.push_back(*weight);
  }
  return weights;
}

std::vector<std::vector<std::uint64_t>> weights_in_sheet(Sheet sheet, const std::vector<Strip>& strips,
                                                         const std::vector<std::string>& symbol_names) {
  sheet.drop_totals();
  take_weights_header(sheet, strips, symbol_names);
  const SheetRow first_row = sheet.rows.front();
  const bool has_headed_stops = drop_headed_columns(sheet);
  drop_symbol_column(sheet, strips, symbol_names);
  if (!has_headed_stops && !drop_derived_column(sheet, strips.size(), numbers_the_rows, "stop numbers")) {
    refuse_row_of_totals(sheet);
  }
  drop_derived_column(sheet, strips.size(), sums_the_rows, "totals");
  std::vector<SheetColumn> columns = sheet.columns();
  sheet.sort_by_heading(columns);
  std::vector<std::vector<std::uint64_t>> weights;
  std::vector<std::string> names;
  const std::set<char> decimal_marks = decimal_marks_in(columns);
  for (const SheetColumn& column : columns) {
    weights.push_back(weights_of(sheet, column, decimal_marks));
    names.push_back(sheet.describe(column.place));
  }
  if (weights.size() != strips.size()) {
    sheet.fail(first_row, fmt::format("the game has {}, but there are weights for {}{}{}; give each reel one column",
                                      counted(strips.size(), "reel"), weights.size(), names.empty() ? "" : ", in ",
                                      fmt::join(names, ", ")));
  }
  for (std::size_t reel = 0; reel < strips.size(); ++reel) {
    if (weights[reel].size() != strips[reel].size()) {
      sheet.fail(
          columns[reel].cells.front(),
          fmt::format("reel {} has {} but {}, read from here down in {}; give each stop one weight", reel + 1,
                      counted(strips[reel].size(), "stop"), counted(weights[reel].size(), "weight"), names[reel]));
    }
  }
  return weights;
}

}  // namespace

std::vector<std::vector<std::uint64_t>> weights_in_csv(const NamedText& file, const std::string& path,
                                                       const std::vector<Strip>& strips,
                                                       const std::vector<std::string>& symbol_names) {
  const auto starts_with_symbol = [&](const SheetRow& row) {
    return row.filled().size() > 1 && std::ranges::count(symbol_names, row.at(0)) > 0;
  };
  return read_table({.file = file, .path = path, .is_no_comment = starts_with_symbol},
                    [&](Sheet sheet) { return weights_in_sheet(std::move(sheet), strips, symbol_names); });
}

}  // namespace longrun::slot
