#pragma once

#include <span>
#include <vector>

#include "games/slot/fast/byte_table.hpp"
#include "games/slot/fast/window_batch.hpp"
#include "games/slot/model/strip.hpp"

namespace longrun::slot {

/// What one reel shows at each stop.
class ColumnTable {
 public:
  ColumnTable(const Strip& strip, std::size_t rows);

  /// Sets the faces of the reel's cells.
  void look_up(Isa isa, const ReelStops& stops, std::span<CellBatch> column) const;

 private:
  /// For each row, the face by stop. Empty if the strip is too long for shuffles to gain.
  std::vector<ByteTable> rows_;
  /// The strip, running on round to its start.
  std::vector<Symbol> faces_;
};

}  // namespace longrun::slot
