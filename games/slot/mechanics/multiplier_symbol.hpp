#pragma once

#include <array>
#include <optional>
#include <string>

#include "games/slot/mechanics/mechanic.hpp"

namespace longrun::slot {

/// A symbol that carries a value. Those on a spin's last window add up to a multiplier on its wins.
struct MultiplierSymbol : Mechanic {
  std::optional<Symbol> symbol;
  Drawn values;
  /// In a feature, each sum that is used joins a running total.
  bool keeps = false;

  static constexpr std::array key_names{"multiplier_symbol"};
  void read(const ModeKeys& keys, const Mode& mode);
  [[nodiscard]] bool in_use() const { return symbol.has_value(); }
  [[nodiscard]] std::string digest(const DigestText& text) const;
  [[nodiscard]] std::string words(const MachineWords& wording, const Mode& mode) const;
  void bound(WinBound& bound, const Mode& mode) const;
  void land(Spin& spin, const Mode& mode) const;
  void close(Spin& spin, const Mode& mode) const;

  bool operator==(const MultiplierSymbol&) const = default;
};

}  // namespace longrun::slot
