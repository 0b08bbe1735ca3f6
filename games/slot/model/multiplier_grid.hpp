#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "games/slot/model/cells.hpp"

namespace longrun::slot {

/// The multipliers that have built up on a window's cells. They stay in place while the symbols fall.
class MultiplierGrid {
 public:
  // A cell's entries count only once it has won, so a new grid spends no time on clearing them.
  MultiplierGrid() {}  // NOLINT(modernize-use-equals-default)

  /// The cells that have been in a win, and those of them whose multipliers are above 1.
  [[nodiscard]] Cells marked() const { return marked_; }
  [[nodiscard]] Cells multiplying() const { return above_one_; }
  [[nodiscard]] std::uint32_t at(std::size_t cell) const { return above_one_.contains(cell) ? values_[cell] : 1; }

  /// What a win on these cells is multiplied by.
  [[nodiscard]] std::uint64_t factor(Cells cells) const {
    std::uint64_t sum = 0;
    for (const std::size_t cell : cells& above_one_) {
      sum += values_[cell];
    }
    return std::max<std::uint64_t>(sum, 1);
  }

  /// Moves each of these cells on to its next step. There are at most 256 steps, and the last repeats.
  void raise(Cells cells, std::span<const std::uint32_t> steps) {
    above_one_ -= cells;
    for (const std::size_t cell : cells) {
      const std::size_t step = marked_.contains(cell) ? std::min<std::size_t>(steps_[cell] + 1U, steps.size() - 1) : 0;
      steps_[cell] = static_cast<std::uint8_t>(step);
      values_[cell] = steps[step];
      above_one_ |= steps[step] > 1 ? Cells::only(cell) : Cells();
    }
    marked_ |= cells;
  }

 private:
  Cells marked_;
  Cells above_one_;
  std::array<std::uint8_t, max_cells> steps_;
  std::array<std::uint32_t, max_cells> values_;
};

}  // namespace longrun::slot
