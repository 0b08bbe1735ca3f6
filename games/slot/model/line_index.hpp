#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "games/slot/model/window.hpp"

namespace longrun::slot {

/// Finds the paylines that pass through given cells, for a group of 64 lines at a time.
class LineIndex {
 public:
  static constexpr std::size_t group_lines = 64;
  /// A bit for each line of a group.
  using LineSet = std::uint64_t;

  LineIndex() = default;
  explicit LineIndex(std::span<const Line> lines)
      : reels_(lines.front().size()), tables_(reels_ * ((lines.size() + group_lines - 1) / group_lines)) {
    for (std::size_t line = 0; line < lines.size(); ++line) {
      for (std::size_t reel = 0; reel < reels_; ++reel) {
        const std::size_t row = lines[line][reel];
        HalfTable& table = tables_[(line / group_lines * reels_) + reel][row / half_rows];
        for (std::size_t rows = 0; rows < table.size(); ++rows) {
          table[rows] |= LineSet{(rows >> (row % half_rows)) & 1U} << (line % group_lines);
        }
      }
    }
  }

  /// The lines of a group whose cell on this reel is one of `cells`.
  [[nodiscard]] LineSet through(std::size_t group, std::size_t reel, Cells cells) const {
    const auto& [upper, lower] = tables_[(group * reels_) + reel];
    const unsigned rows = cells.rows_on(reel);
    return upper[rows % upper.size()] | lower[rows / upper.size()];
  }

  bool operator==(const LineIndex&) const = default;

 private:
  // A table for each half of a reel's rows is 32 times smaller than one for them all.
  static constexpr std::size_t half_rows = (max_rows + 1) / 2;
  using HalfTable = std::array<LineSet, std::size_t{1} << half_rows>;

  std::size_t reels_ = 0;
  std::vector<std::array<HalfTable, 2>> tables_;
};

}  // namespace longrun::slot
