#pragma once

#include <span>

#include "games/slot/fast/batch.hpp"

namespace longrun::slot {

/// One place in the window, through a batch.
struct CellBatch {
  alignas(64) SpinBytes faces;
  /// The low and the high byte of the sieve's bits.
  alignas(64) SpinBytes low;
  alignas(64) SpinBytes high;
};
/// Reel by reel, from the top.
using WindowBatch = std::array<CellBatch, max_reels * max_rows>;
/// The cell that a line crosses on each reel.
using LineCells = std::span<const CellBatch* const>;

}  // namespace longrun::slot
