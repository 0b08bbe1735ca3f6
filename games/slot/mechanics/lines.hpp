#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "games/slot/mechanics/mechanic.hpp"

namespace longrun::slot {

/// A cell, and a bit for each of a group's lines that passes through it.
struct LineCell {
  std::uint8_t cell = 0;
  std::uint64_t lines = 0;

  bool operator==(const LineCell&) const = default;
};

/// One row of the first three reels, within which most lines lose. A cell that no line passes through is replaced by
/// one that a line does, and a game of fewer reels repeats its last.
using StartRow = std::array<LineCell, 3>;

/// Each line pays its best run or pattern from the left, and may also pay its best run from the right.
struct Lines : Mechanic {
  std::vector<Line> paths;
  /// The cells of each.
  std::vector<Cells> masks;
  bool both_directions = false;
  /// For each group of 64 lines in turn.
  std::vector<std::vector<StartRow>> left_starts;
  std::vector<std::vector<StartRow>> right_starts;

  static constexpr std::array key_names{"lines", "direction"};
  void read(const ModeKeys& keys, const Mode& mode);
  [[nodiscard]] bool in_use() const { return !paths.empty(); }
  [[nodiscard]] std::string digest(const DigestText& text) const;
  [[nodiscard]] std::string words(const MachineWords& wording, const Mode& mode) const;
  void bound(WinBound& bound, const Mode& mode) const;
  void pay(Spin& spin, const Mode& mode) const;

  bool operator==(const Lines&) const = default;
};

/// What one line pays in one direction.
struct LineWin {
  Combination combination;
  /// A bit for each reel that takes part.
  unsigned reels = 0;
};

/// The best run from the start of these tiles.
Combination best_run(const Mode& mode, std::span<const Tile> tiles);

/// The best of a line's runs and patterns from the left. A tie goes to a run, then to the one listed first.
LineWin left_win(const Mode& mode, std::span<const Tile> tiles);

/// A line's wins from the left and from the right, of which either or both may be nothing.
std::array<LineWin, 2> line_wins(const Mode& mode, std::span<const Tile> tiles);

}  // namespace longrun::slot
