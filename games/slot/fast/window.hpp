#pragma once

#include <span>

#include "games/slot/fast/batch.hpp"

namespace longrun::slot {

/// One place in the window, through a batch.
struct Cell {
  alignas(64) SpinBytes faces;
  /// The low and the high byte of the sieve's bits.
  alignas(64) SpinBytes low;
  alignas(64) SpinBytes high;
};
/// Reel by reel, from the top.
using Window = std::array<Cell, max_reels * max_rows>;
/// The cell that a line crosses on each reel.
using LineCells = std::span<const Cell* const>;

}  // namespace longrun::slot
