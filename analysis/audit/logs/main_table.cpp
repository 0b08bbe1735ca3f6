#include "analysis/audit/logs/main_table.hpp"

#include <algorithm>

namespace longrun {
namespace {

struct FilledBlock {
  CellRange cells;
  std::size_t filled = 0;
};

// The rows follow each other with no empty one between them.
void add_blocks(std::span<const SampleRow> rows, std::vector<FilledBlock>& blocks) {
  std::vector<FilledBlock> columns;
  for (const SampleRow& row : rows) {
    columns.resize(std::max(columns.size(), row.cells.size()));
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      if (auto& [cells, filled] = columns[column]; !row.cells[column].empty()) {
        cells = {column, filled++ == 0 ? row.row : cells.first_row, column, row.row};
      }
    }
  }
  bool joins_last = false;
  for (const FilledBlock& column : columns) {
    if (column.filled > 0 && joins_last) {
      auto& [cells, filled] = blocks.back();
      cells = {cells.first_column, std::min(cells.first_row, column.cells.first_row), column.cells.last_column,
               std::max(cells.last_row, column.cells.last_row)};
      filled += column.filled;
    } else if (column.filled > 0) {
      blocks.push_back(column);
    }
    joins_last = column.filled > 0;
  }
}

}  // namespace

MainTable find_main_table(std::span<const SampleRow> sample) {
  constexpr std::size_t min_cells_in_table = 4;
  std::vector<FilledBlock> blocks;
  for (std::size_t first = 0, end = 1; end <= sample.size(); ++end) {
    if (end == sample.size() || sample[end].follows_gap) {
      add_blocks(sample.subspan(first, end - first), blocks);
      first = end;
    }
  }
  const auto is_table = [](const FilledBlock& block) {
    return block.filled >= min_cells_in_table && block.cells.last_row > block.cells.first_row;
  };
  return {.cells = std::ranges::max(blocks, {}, &FilledBlock::filled).cells,
          .has_neighbours = std::ranges::count_if(blocks, is_table) > 1};
}

}  // namespace longrun
