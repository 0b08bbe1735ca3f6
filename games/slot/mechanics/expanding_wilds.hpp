#pragma once

#include <array>
#include <string>

#include "games/slot/mechanics/mechanic.hpp"

namespace longrun::slot {

/// Wilds that cover their whole reel, for wins alone.
struct ExpandingWilds : Mechanic {
  SymbolSet symbols;

  static constexpr std::array<const char*, 0> key_names{};
  void read(const ModeKeys& keys, const Mode& mode);
  [[nodiscard]] bool in_use() const { return symbols.any(); }
  [[nodiscard]] std::string digest(const DigestText& text) const;
  [[nodiscard]] std::string words(const MachineWords& wording, const Mode& mode) const;
  void bound(WinBound& bound, const Mode& mode) const;
  void cover(Spin& spin, const Mode& mode) const;

  bool operator==(const ExpandingWilds&) const = default;
};

}  // namespace longrun::slot
