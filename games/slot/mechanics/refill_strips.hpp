#pragma once

#include <array>
#include <string>
#include <vector>

#include "games/slot/mechanics/mechanic.hpp"

namespace longrun::slot {

/// The cells that tumble in come from strips of their own.
struct RefillStrips : Mechanic {
  std::vector<Strip> strips;

  static constexpr std::array<const char*, 0> key_names{};
  void declare(const ModeKeys& keys);
  void read(const ModeKeys& keys, const Mode& mode) const;
  [[nodiscard]] bool in_use() const { return !strips.empty(); }
  [[nodiscard]] std::string digest(const DigestText& text) const;
  [[nodiscard]] static std::string words(const MachineWords& wording, const Mode& mode);
  static void bound(WinBound& /*bound*/, const Mode& /*mode*/) {}
  void show(ReelSymbols& shown, const Mode& mode) const;
  void fill(Spin& spin, const Mode& mode) const;

  bool operator==(const RefillStrips&) const = default;
};

}  // namespace longrun::slot
