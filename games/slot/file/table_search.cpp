#include "games/slot/file/sheet_cells.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>
#include <utility>

#include "engine/support/text.hpp"

namespace longrun::slot {
namespace {

constexpr std::size_t max_blocks_tried = 200;
constexpr std::size_t max_ranges_offered = 4;

// It sees the sheet by the columns and rows that a spreadsheet shows.
class TableSearch {
 public:
  TableSearch(const Sheet& whole, const std::function<bool(Sheet)>& fits) : whole_(whole), fits_(fits) {}

  // A block is a group of filled cells that touch, as a spreadsheet selects them with Ctrl+A.
  [[nodiscard]] std::vector<CellRange> blocks() const {
    Sheet left = whole_;
    std::vector<CellRange> found;
    for (std::size_t row = 0; row < left.rows.size(); ++row) {
      for (std::size_t column = 0; column < left.rows[row].cells.size() && found.size() < max_blocks_tried; ++column) {
        if (left.rows[row].at(column).empty()) {
          continue;
        }
        if (const CellRange block = take_block(left, column, row);
            block.last_row > block.first_row && block.last_column > block.first_column) {
          found.push_back(block);
        }
      }
    }
    return found;
  }

  // Tables that touch one another make one block, and their headings then tell them apart.
  void look_in(const CellRange& block) {
    if (try_range(block)) {
      return;
    }
    for (const SheetRow& row : whole_.rows_of(block)) {
      for (std::size_t first = block.first_column; first < block.last_column && tries_ < max_blocks_tried; ++first) {
        if (const std::size_t last = last_heading(first, row.number); last > first) {
          look_under({first, row.number, last, row.number}, block);
          first = last;
        }
      }
    }
  }

  bool try_range(const CellRange& range) {
    try {
      ++tries_;
      if (!fits_(whole_.part(range))) {
        return false;
      }
      tables.push_back(range);
      return true;
    } catch (const InputError&) {
      return false;
    }
  }

  // A title is a text that stands alone in the table's first row or just above it. A merged one may be repeated over
  // the headings.
  [[nodiscard]] std::string title_of(const CellRange& table) const {
    for (std::uint64_t row = table.first_row; row > 0 && row + 2 >= table.first_row; --row) {
      if (const std::vector<std::string> cells = filled_in(table, row);
          !cells.empty() && std::ranges::count(cells, cells.front()) == std::ssize(cells) &&
          (cells.size() == 1 || row < table.first_row || number_in_heading(at(table.last_column, row + 1))) &&
          filled_in(table, row - 1).size() <= 1) {
        return fmt::format(" ({})", in_quotes(cells.front()));
      }
    }
    return "";
  }

  std::vector<CellRange> tables;

 private:
  // It empties the cells that it takes, so that each is visited once.
  static CellRange take_block(Sheet& left, std::size_t first_column, std::size_t first_row) {
    CellRange block{SIZE_MAX, left.rows[first_row].number, 0, 0};
    for (std::vector<std::pair<std::size_t, std::size_t>> next{{first_column, first_row}}; !next.empty();) {
      const auto [column, row] = next.back();
      next.pop_back();
      block.first_column = std::min(block.first_column, left.left_column + column);
      block.last_column = std::max(block.last_column, left.left_column + column);
      block.last_row = std::max(block.last_row, left.rows[row].number);
      for (std::size_t y = row - std::min<std::size_t>(row, 1); y <= row + 1 && y < left.rows.size(); ++y) {
        const bool touches = left.rows[y].number + row == left.rows[row].number + y;
        for (std::size_t x = column - std::min<std::size_t>(column, 1); touches && x <= column + 1; ++x) {
          if (!left.rows[y].at(x).empty()) {
            left.rows[y].cells[x].clear();
            next.emplace_back(x, y);
          }
        }
      }
    }
    return block;
  }

  [[nodiscard]] std::string_view at(std::size_t column, std::uint64_t row) const {
    const std::span<const SheetRow> found = whole_.rows_of({column, row, column, row});
    return found.empty() ? std::string_view() : found.front().at(column - whole_.left_column);
  }

  [[nodiscard]] std::vector<std::string> filled_in(const CellRange& table, std::uint64_t row) const {
    std::vector<std::string> cells;
    for (std::size_t column = table.first_column; column <= table.last_column; ++column) {
      cells.emplace_back(at(column, row));
    }
    std::erase(cells, "");
    return cells;
  }

  // Headings count up or down, as "Reel 1,Reel 2" and "x5,x4,x3" do. Bare numbers must also follow a table's corner.
  [[nodiscard]] std::size_t last_heading(std::size_t first, std::uint64_t row) const {
    const std::string_view corner = at(first - 1, row);
    const bool has_corner = corner.empty() ? !at(first - 1, row + 1).empty() : is_reel_heading(corner);
    const std::optional<std::uint64_t> start = number_in_heading(at(first, row));
    if (!start || (whole_number_in(at(first, row)) && !has_corner)) {
      return first;
    }
    const bool counts_down = number_in_heading(at(first + 1, row)) == *start - 1;
    std::size_t steps = 1;
    while (number_in_heading(at(first + steps, row)) == (counts_down ? *start - steps : *start + steps)) {
      ++steps;
    }
    // A range that stopped at a gap in the numbers would lose a reel.
    if (!counts_down && number_in_heading(at(first + steps, row)) > *start + steps) {
      return first;
    }
    // Symbols such as H1 and H2 may stand side by side too, but seldom three in order.
    return steps > 2 || is_reel_heading(at(first, row)) || has_corner ? first + steps - 1 : first;
  }

  void look_under(CellRange table, const CellRange& block) {
    const auto goes_on_in = [&](std::uint64_t row) {
      return at(table.first_column, row) != at(table.first_column, table.first_row) ||
             at(table.last_column, row) != at(table.last_column, table.first_row);
    };
    while (goes_on_in(table.last_row + 1) && !filled_in(table, table.last_row + 1).empty()) {
      ++table.last_row;
    }
    // Under a heading that has been tried, a row of stops may look like another.
    if (std::ranges::any_of(
            headed_, [&](const CellRange& other) { return other.contains(table.last_column, table.first_row); })) {
      return;
    }
    headed_.push_back(table);
    // The table's own labels stay in its range, since they may be what shows that it is the wrong table.
    const std::string_view corner = at(table.first_column - 1, table.first_row);
    const bool is_of_other_table = number_in_heading(corner).has_value();
    table.first_column -= table.first_column > block.first_column && !is_of_other_table ? 1U : 0U;
    try_range(table);
  }

  const Sheet& whole_;
  const std::function<bool(Sheet)>& fits_;
  std::vector<CellRange> headed_;
  std::size_t tries_ = 0;
};

}  // namespace

std::string range_advice(const Sheet& whole, const SheetSource& source, const SheetError& refusal,
                         const std::function<bool(Sheet)>& fits) {
  TableSearch search(whole, fits);
  const std::vector<CellRange> blocks = search.blocks();
  for (const CellRange& range : refusal.parts) {
    search.try_range(range);
  }
  if (search.tables.empty()) {
    std::ranges::for_each(blocks, [&](const CellRange& block) { search.look_in(block); });
  }
  const TablePath path(source.path);
  std::vector<std::string> offers;
  for (const CellRange& table : std::span(search.tables).first(std::min(search.tables.size(), max_ranges_offered))) {
    offers.push_back(fmt::format("\"{}\"{}", printable(path.with(table)), search.title_of(table)));
  }
  if (!offers.empty()) {
    return fmt::format(". To read one table of this sheet, give its range: {}{}", fmt::join(offers, " or "),
                       search.tables.size() > offers.size() ? ", among others" : "");
  }
  if (blocks.empty()) {
    return "";
  }
  const auto around =
      std::ranges::find_if(blocks, [&](const CellRange& block) { return block.contains(refusal.column, refusal.row); });
  return whole.smaller_range_advice(around != blocks.end() ? *around : blocks.front());
}

}  // namespace longrun::slot
