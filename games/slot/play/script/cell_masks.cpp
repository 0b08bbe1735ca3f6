#include "games/slot/play/script/cell_masks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "longrun/engine/errors.hpp"

namespace longrun::slot {

CellMasks::CellMasks(const Window& window, std::size_t reels)
    : in_view_(window.cells()), reels_(reels), bits_a_reel_(64 / reels) {
  if (const std::size_t rows = std::ranges::max(window.heights()); rows > bits_a_reel_) {
    throw InputError(fmt::format("a mask has room for {} rows on {} reels, and this window has {}; use lists of cells",
                                 bits_a_reel_, reels, rows));
  }
}

std::uint64_t CellMasks::mask_of(Cells cells) const {
  std::uint64_t mask = 0;
  for (std::size_t reel = 0; reel < reels_; ++reel) {
    mask |= std::uint64_t{cells.rows_on(reel)} << (reel * bits_a_reel_);
  }
  return mask;
}

Cells CellMasks::cells_of(std::uint64_t mask) const {
  Cells cells;
  for (std::size_t reel = 0; reel < reels_; ++reel) {
    cells |= Cells::in_rows(reel, static_cast<unsigned>(mask >> (reel * bits_a_reel_)) & in_view_.rows_on(reel));
  }
  return cells;
}

}  // namespace longrun::slot
