#include "analysis/tables/sheet_grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

constexpr auto place_in_grid = [](const auto& entry) {
  return std::pair<std::uint64_t, std::size_t>(entry.row, entry.column);
};

void append_csv_cell(std::string_view text, std::string& csv) {
  const bool needs_quotes = text.find_first_of(",;|\"") != std::string::npos;
  csv += needs_quotes ? "\"" : "";
  for (const char letter : text) {
    csv.append(letter == '"' ? 2 : 1, letter);
  }
  csv += needs_quotes ? "\"" : "";
}

}  // namespace

// Where the table has cells of its own, which tells merged data from merges that only lay out titles and headings.
struct SheetGrid::Outline {
  struct Row {
    std::uint32_t cells = 0;
    std::uint32_t merges = 0;
  };

  std::vector<Row> rows;
  std::vector<bool> columns_in_use;
  // This is the first row with several cells and no merge. Titles and headings of two levels lie above it.
  std::uint32_t first_plain_row = UINT32_MAX;
  // These texts are merged across in one place and stand unmerged in another, so they are data and no notes.
  std::unordered_set<std::string_view> data_merged_across;
};

SheetGrid::SheetGrid(std::string label, std::size_t max_bytes, const CellRange& range)
    : label_(std::move(label)), max_bytes_(std::min<std::size_t>(max_bytes, INT32_MAX)), range_(range) {}

void SheetGrid::add(std::uint32_t row, std::uint32_t column, std::string_view text) {
  if (text.empty() || row > range_.last_row || column > range_.last_column) {
    return;
  }
  if (range_.contains(column, row)) {
    last_column_ = std::max<std::size_t>(last_column_, column);
  }
  check_size(texts_.size() + text.size() + entries_.size());
  entries_.push_back({.row = row,
                      .column = column,
                      .start = static_cast<std::uint32_t>(texts_.size()),
                      .size = static_cast<std::uint32_t>(text.size())});
  texts_ += text;
}

void SheetGrid::spread(std::span<const CellRange> merges) {
  const std::vector<Merge> filled = take_merges(merges);
  if (filled.empty()) {
    return;
  }
  const Outline outline = outline_of(filled);
  for (const Merge& merge : filled) {
    repeat(merge, outline);
  }
  // No spreadsheet lets merges overlap, but a file can.
  std::ranges::stable_sort(entries_, {}, place_in_grid);
  entries_.erase(std::ranges::unique(entries_, {}, place_in_grid).begin(), entries_.end());
}

std::span<SheetGrid::Entry> SheetGrid::entries_in(std::uint64_t row, const CellRange& cells) {
  return {std::ranges::lower_bound(entries_, std::pair(row, cells.first_column), {}, place_in_grid),
          std::ranges::upper_bound(entries_, std::pair(row, cells.last_column), {}, place_in_grid)};
}

std::vector<SheetGrid::Merge> SheetGrid::take_merges(std::span<const CellRange> merges) {
  std::vector<Merge> filled;
  std::size_t covered = 0;
  for (CellRange merge : merges) {
    if (entries_.empty() || !merge.overlaps(range_) || merge.first_column > last_column_) {
      continue;
    }
    merge.last_column = std::min(merge.last_column, last_column_);
    merge.last_row = std::min(merge.last_row, range_.last_row);
    covered += (merge.last_row - merge.first_row + 1) * (merge.last_column - merge.first_column + 1);
    check_size(covered);
    // A spreadsheet may keep what the cells held before they were merged, but shows only the corner.
    for (std::uint64_t row = merge.first_row; row <= merge.last_row; ++row) {
      for (Entry& entry : entries_in(row, merge)) {
        if (row == merge.first_row && entry.column == merge.first_column) {
          filled.push_back({.range = merge, .corner = entry});
        } else {
          entry.size = 0;
        }
      }
    }
  }
  std::erase_if(entries_, [](const Entry& entry) { return entry.size == 0; });
  return filled;
}

SheetGrid::Outline SheetGrid::outline_of(std::span<const Merge> merges) const {
  Outline outline{.rows = std::vector<Outline::Row>(entries_.empty() ? 0 : entries_.back().row + 1),
                  .columns_in_use = std::vector<bool>(last_column_ + 1)};
  for (const Entry& entry : entries_) {
    if (range_.contains(entry.column, entry.row)) {
      ++outline.rows[entry.row].cells;
      outline.columns_in_use[entry.column] = true;
    }
  }
  for (const Merge& merge : merges) {
    outline.rows.resize(std::max<std::size_t>(outline.rows.size(), merge.range.last_row + 1));
    for (std::uint64_t row = merge.range.first_row; row <= merge.range.last_row; ++row) {
      ++outline.rows[row].merges;
    }
  }
  std::unordered_set<std::string_view> merged_across;
  for (const Merge& merge : merges) {
    if (merge.range.last_column > merge.range.first_column) {
      merged_across.insert(text_of(merge.corner));
    }
  }
  for (const Entry& entry : entries_) {
    if (range_.contains(entry.column, entry.row) && outline.rows[entry.row].merges == 0 &&
        merged_across.contains(text_of(entry))) {
      outline.data_merged_across.insert(text_of(entry));
    }
  }
  for (std::uint32_t row = 1; row < outline.rows.size(); ++row) {
    if (outline.rows[row].cells > 1 && outline.rows[row].merges == 0) {
      outline.first_plain_row = row;
      break;
    }
  }
  return outline;
}

void SheetGrid::repeat(const Merge& merge, const Outline& outline) {
  const auto& [range, corner] = merge;
  const Outline::Row& top = outline.rows[corner.row];
  const bool is_in_body = corner.row > outline.first_plain_row;
  const bool is_title = top.cells == 1 && range.last_column > range.first_column &&
                        !(is_in_body && outline.data_merged_across.contains(text_of(corner)));
  for (std::uint32_t row = corner.row; row <= range.last_row && !is_title; ++row) {
    // All that this row has is the lower half of the row above, which is a tall heading or else in doubt.
    if (outline.rows[row].cells == 0 && top.cells > 1 && outline.rows[row].merges >= top.cells) {
      if (!is_in_body) {
        continue;
      }
      throw InputError(
          fmt::format("{}:{}: {} is merged, like the rest of its row, which may stand for one row or for several; "
                      "unmerge the cells, or give the range of a table that leaves them out",
                      label_, corner.row, range.text()));
    }
    for (std::uint32_t column = corner.column; column <= range.last_column; ++column) {
      if (column == corner.column ? row != corner.row : is_in_body && outline.columns_in_use[column]) {
        entries_.push_back({.row = row, .column = column, .start = corner.start, .size = corner.size});
      }
    }
  }
}

std::string SheetGrid::csv() const {
  std::string csv;
  std::uint32_t row = 1;
  std::size_t column = 0;
  const auto end_row = [&] {
    csv.append(last_column_ - std::exchange(column, 0), ',') += '\n';
    check_size(csv.size());
  };
  for (const Entry& entry : entries_) {
    if (range_.contains(entry.column, entry.row)) {
      for (; row < entry.row; ++row) {
        end_row();
      }
      csv.append(entry.column - column, ',');
      column = entry.column;
      append_csv_cell(text_of(entry), csv);
      check_size(csv.size());
    }
  }
  if (!csv.empty()) {
    end_row();
  }
  return csv;
}

void SheetGrid::check_size(std::size_t bytes) const {
  if (bytes > max_bytes_) {
    throw InputError(fmt::format("{} holds more than the limit of {} bytes; check that it is the right sheet", label_,
                                 with_commas(max_bytes_)));
  }
}

}  // namespace longrun
