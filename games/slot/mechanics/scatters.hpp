#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "games/slot/mechanics/mechanic.hpp"

namespace longrun::slot {

struct Scatter {
  SymbolSet symbols;
  ByCount pays;

  bool operator==(const Scatter&) const = default;
};

/// Symbols that pay by their count anywhere in the window.
struct Scatters : Mechanic {
  std::vector<Scatter> list;

  [[nodiscard]] SymbolSet symbols() const;
  /// What this many of the scatter `rule` pay, which may be nothing.
  [[nodiscard]] Combination combination(std::size_t rule, std::size_t count) const;

  static constexpr std::array key_names{"scatter"};
  void read(const ModeKeys& keys, const Mode& mode);
  [[nodiscard]] bool in_use() const { return !list.empty(); }
  [[nodiscard]] std::string digest(const DigestText& text) const;
  [[nodiscard]] std::string words(const MachineWords& wording, const Mode& mode) const;
  void bound(WinBound& bound, const Mode& mode) const;
  void count(Spin& spin, const Mode& mode) const;

  bool operator==(const Scatters&) const = default;
};

}  // namespace longrun::slot
