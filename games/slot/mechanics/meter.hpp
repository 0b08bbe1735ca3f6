#pragma once

#include <array>
#include <string>

#include "games/slot/mechanics/mechanic.hpp"

namespace longrun::slot {

/// Counts symbols on each spin's last window, in `SpinResult::metered`. Whatever plays the spins keeps the total, and
/// reads the other keys of the table.
struct Meter : Mechanic {
  SymbolSet symbols;

  static constexpr std::array key_names{"meter"};
  void read(const ModeKeys& keys, const Mode& mode);
  [[nodiscard]] bool in_use() const { return symbols.any(); }
  [[nodiscard]] std::string digest(const DigestText& text) const;
  [[nodiscard]] std::string words(const MachineWords& wording, const Mode& mode) const;
  static void bound(WinBound& /*bound*/, const Mode& /*mode*/) {}
  void close(Spin& spin, const Mode& mode) const;

  bool operator==(const Meter&) const = default;
};

}  // namespace longrun::slot
