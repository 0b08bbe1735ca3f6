#pragma once

#include <cstddef>
#include <cstdint>

#include "games/slot/model/window.hpp"

namespace longrun::slot {

/// Sets of cells as Lua's whole numbers, so that a script can combine them with its operators on bits and keep them in
/// `state`. The reels share the 64 bits equally, from the lowest, and a reel's top row is its lowest bit.
class CellMasks {
 public:
  /// Throws InputError for a window with a reel that is too high for its share.
  CellMasks(const Window& window, std::size_t reels);

  [[nodiscard]] std::uint64_t mask_of(Cells cells) const;
  /// It leaves out the bits that are not cells of the window.
  [[nodiscard]] Cells cells_of(std::uint64_t mask) const;

 private:
  Cells in_view_;
  std::size_t reels_;
  std::size_t bits_a_reel_;
};

}  // namespace longrun::slot
