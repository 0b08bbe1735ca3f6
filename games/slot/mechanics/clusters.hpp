#pragma once

#include <array>
#include <string>

#include "games/slot/mechanics/mechanic.hpp"

namespace longrun::slot {

/// Each group of one symbol and its wilds, joined by sides, pays by its size.
struct Clusters : Mechanic {
  bool is_on = false;

  static constexpr std::array key_names{"clusters"};
  void read(const ModeKeys& keys, const Mode& mode);
  [[nodiscard]] bool in_use() const { return is_on; }
  [[nodiscard]] static std::string digest(const DigestText& text);
  [[nodiscard]] static std::string words(const MachineWords& wording, const Mode& mode);
  static void bound(WinBound& bound, const Mode& mode);
  static void check(const ModeKeys& keys, const Mode& mode);
  static void pay(Spin& spin, const Mode& mode);

  bool operator==(const Clusters&) const = default;
};

}  // namespace longrun::slot
