#pragma once

#include <array>
#include <string>
#include <vector>

#include "games/slot/mechanics/mechanic.hpp"

namespace longrun::slot {

/// A multiplier on all of a spin's wins, scatters included.
struct SpinMultiplier : Mechanic {
  Drawn value{1};

  static constexpr std::array key_names{"multiplier"};
  void read(const ModeKeys& keys, const Mode& mode);
  [[nodiscard]] bool in_use() const { return !value.is_fixed() || value.entries().front().value != 1; }
  [[nodiscard]] std::string digest(const DigestText& text) const;
  [[nodiscard]] std::string words(const MachineWords& wording, const Mode& mode) const;
  void bound(WinBound& bound, const Mode& mode) const;
  void open(Spin& spin, const Mode& mode) const;

  bool operator==(const SpinMultiplier&) const = default;
};

}  // namespace longrun::slot
