#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "games/slot/mechanics/mechanic.hpp"

namespace longrun::slot {

/// Multipliers that build up on the cells that win.
struct CellMultipliers : Mechanic {
  /// A cell's multiplier after its first win, its second and so on. The last repeats.
  std::vector<std::uint32_t> steps;
  /// In a feature, they last from spin to spin.
  bool keeps = false;

  static constexpr std::array key_names{"cell_multipliers"};
  void read(const ModeKeys& keys, const Mode& mode);
  [[nodiscard]] bool in_use() const { return !steps.empty(); }
  [[nodiscard]] std::string digest(const DigestText& text) const;
  [[nodiscard]] std::string words(const MachineWords& wording, const Mode& mode) const;
  void bound(WinBound& bound, const Mode& mode) const;
  void fill(Spin& spin, const Mode& mode) const;
  void close(Spin& spin, const Mode& mode) const;

  bool operator==(const CellMultipliers&) const = default;
};

}  // namespace longrun::slot
