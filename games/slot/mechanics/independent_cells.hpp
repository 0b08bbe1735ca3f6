#pragma once

#include <array>
#include <string>

#include "games/slot/mechanics/mechanic.hpp"

namespace longrun::slot {

/// Each cell is drawn by itself from its reel's stops, so the order of a strip means nothing.
struct IndependentCells : Mechanic {
  bool is_on = false;

  static constexpr std::array key_names{"independent"};
  void read(const ModeKeys& keys, const Mode& mode);
  [[nodiscard]] bool in_use() const { return is_on; }
  [[nodiscard]] static std::string digest(const DigestText& /*text*/) { return "independent\n"; }
  [[nodiscard]] static std::string words(const MachineWords& wording, const Mode& mode);
  static void bound(WinBound& /*bound*/, const Mode& /*mode*/) {}
  static void fill(Spin& spin, const Mode& mode);

  bool operator==(const IndependentCells&) const = default;
};

}  // namespace longrun::slot
