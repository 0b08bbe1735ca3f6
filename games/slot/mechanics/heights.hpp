#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "games/slot/mechanics/mechanic.hpp"

namespace longrun::slot {

/// How many rows each reel shows, which may be drawn on each spin.
struct Heights : Mechanic {
  std::vector<Drawn> by_reel;
  /// The cells of the top row, each of which makes its reel one higher.
  Cells top_row;
  /// The shape of every window, unless the heights are drawn.
  std::optional<Shape> fixed_shape;

  [[nodiscard]] bool are_drawn() const { return !std::ranges::all_of(by_reel, &Drawn::is_fixed); }
  /// Whether every reel always shows the same number of rows.
  [[nodiscard]] bool are_uniform() const {
    return !are_drawn() && !top_row.any() && std::ranges::count(by_reel, by_reel.front()) == std::ssize(by_reel);
  }
  /// The most rows that a reel can show.
  [[nodiscard]] std::size_t rows(std::size_t reel) const { return by_reel[reel].largest() + top_row.rows_on(reel); }
  /// The cells of the largest window.
  [[nodiscard]] Cells cells() const;
  [[nodiscard]] CountLimit cell_limit(bool allows_more) const;

  static constexpr std::array key_names{"rows", "heights"};
  void read(const ModeKeys& keys, const Mode& mode);
  [[nodiscard]] static bool in_use() { return true; }
  [[nodiscard]] std::string digest(const DigestText& text) const;
  [[nodiscard]] std::string words(const MachineWords& wording, const Mode& mode) const;
  void bound(WinBound& bound, const Mode& mode) const;
  void open(Spin& spin, const Mode& mode) const;

  bool operator==(const Heights&) const = default;
};

}  // namespace longrun::slot
