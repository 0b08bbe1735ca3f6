#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "games/slot/mechanics/mechanic.hpp"

namespace longrun::slot {

/// Symbols that carry an amount of cash, which a collector or a hold may win.
struct Cash : Mechanic {
  SymbolSet symbols;
  /// They are in rising order, and the values of `choice` are places among them.
  std::vector<Credits> amounts;
  Drawn choice;
  SymbolSet collectors;
  std::uint32_t multiplier = 1;

  static constexpr std::array key_names{"cash", "cash_multiplier"};
  void read(const ModeKeys& keys, const Mode& mode);
  [[nodiscard]] bool in_use() const { return symbols.any(); }
  [[nodiscard]] std::string digest(const DigestText& text) const;
  [[nodiscard]] std::string words(const MachineWords& wording, const Mode& mode) const;
  void bound(WinBound& bound, const Mode& mode) const;
  void land(Spin& spin, const Mode& mode) const;
  void close(Spin& spin, const Mode& mode) const;

  bool operator==(const Cash&) const = default;

 private:
  void read_amounts(const FileValue& values, Amounts& reader);
};

}  // namespace longrun::slot
