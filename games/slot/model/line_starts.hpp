#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "games/slot/model/window.hpp"

namespace longrun::slot {

/// Three cells with which some paylines start. Most lines lose within them, and many lines share them.
struct LineStart {
  static constexpr std::size_t group_lines = 64;

  /// A line of fewer cells repeats its last.
  std::array<std::uint8_t, 3> cells{};
  /// A bit for each line of the group that starts so.
  std::uint64_t lines = 0;

  bool operator==(const LineStart&) const = default;
};

/// The different starts of a group of lines.
inline std::vector<LineStart> line_starts(std::span<const Line> group, bool from_right) {
  std::vector<LineStart> starts;
  for (std::size_t number = 0; number < group.size(); ++number) {
    const Line& line = group[number];
    LineStart start;
    for (std::size_t place = 0; place < start.cells.size(); ++place) {
      const std::size_t step = std::min(place, line.size() - 1);
      const std::size_t reel = from_right ? line.size() - 1 - step : step;
      start.cells[place] = static_cast<std::uint8_t>(cell_at(reel, line[reel]));
    }
    const auto known = std::ranges::find(starts, start.cells, &LineStart::cells);
    (known != starts.end() ? *known : starts.emplace_back(start)).lines |= std::uint64_t{1} << number;
  }
  return starts;
}

}  // namespace longrun::slot
