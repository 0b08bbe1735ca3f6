#pragma once

#include <array>
#include <optional>
#include <string>

#include "games/slot/mechanics/mechanic.hpp"

namespace longrun::slot {

/// A symbol that turns into another, the same one throughout a spin.
struct Mystery : Mechanic {
  std::optional<Symbol> symbol;
  /// Its values are symbols.
  Drawn reveals;

  /// Refuses a rule that names just this symbol, and so would do nothing. `event` is as in "a modifier acts".
  void refuse_alone(const SymbolSet& named, const FileValue& given, std::string_view event) const;

  static constexpr std::array key_names{"mystery"};
  void read(const ModeKeys& keys, const Mode& mode);
  [[nodiscard]] bool in_use() const { return symbol.has_value(); }
  [[nodiscard]] std::string digest(const DigestText& text) const;
  [[nodiscard]] std::string words(const MachineWords& wording, const Mode& mode) const;
  void bound(WinBound& bound, const Mode& mode) const;
  void show(ReelSymbols& shown, const Mode& mode) const;
  void open(Spin& spin, const Mode& mode) const;
  static void fill(Spin& spin, const Mode& /*mode*/) { spin.revealed = {}; }
  void land(Spin& spin, const Mode& mode) const;

  bool operator==(const Mystery&) const = default;
};

}  // namespace longrun::slot
