#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "games/slot/fast/lanes/batch_draws.hpp"

namespace longrun::slot::lanes {

/// Draws the values that a batch's cells carry. Most windows need none, so they are drawn late and a lane at a time.
class CellValues {
 public:
  /// A window's cells draw in this order.
  enum Kind : std::uint8_t { multipliers, wilds, cash, kinds };

  /// It gives the batch the planes that the values need.
  CellValues(const Layout& layout, const Passes& passes, Batch& batch, BatchDraws& draws);

  void clear();
  /// Gives a value to each cell of this kind that has none, in the lanes that are not 0 in `wanted`.
  void draw(Kind kind, const Plane& wanted);
  void draw_all(const Plane& wanted);

 private:
  struct Drawing {
    ByteTable table;
    std::size_t first_plane = 0;
    /// Their values are as cells carry them. Wilds have one for each reel, from the place that their symbol has here.
    std::vector<Choice> choices;
    std::array<std::uint8_t, max_symbols> first_choice{};
  };

  const Passes& passes_;
  Batch& batch_;
  BatchDraws& draws_;
  std::array<Drawing, kinds> drawings_;
  /// The reel of each cell's plane.
  std::array<std::uint8_t, max_cells> reels_{};
  /// These have a bit for each cell that is to draw.
  std::vector<Plane> marks_;
};

}  // namespace longrun::slot::lanes
