#pragma once

#include "analysis/audit/logs/log_rows.hpp"

namespace longrun {

struct MainTable {
  /// Its columns count from the sample's first.
  CellRange cells;
  /// It says whether the sample has more than titles outside it.
  bool has_neighbours = false;
};

/// The block with the most cells, of those into which empty rows and columns part a sample. The sample is not empty.
MainTable find_main_table(std::span<const SampleRow> sample);

}  // namespace longrun
