#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "games/slot/mechanics/mechanic.hpp"

namespace longrun::slot {

struct Split {
  /// A cell of `symbol` is so many of `whole`.
  Symbol symbol = 0;
  Symbol whole = 0;
  std::uint32_t times = 1;

  bool operator==(const Split&) const = default;
};

/// Symbols that count as several of another, and so multiply its ways.
struct SplitSymbols : Mechanic {
  std::vector<Split> list;
  SymbolSet symbols;

  /// How many of `whole` a cell of `shown` is by a split, which may be 0.
  [[nodiscard]] std::uint32_t times(Symbol shown, Symbol whole) const;
  /// The most that any cell is of it, which is at least 1.
  [[nodiscard]] std::uint32_t most_times(Symbol whole) const;
  /// The cells that show a split of it.
  [[nodiscard]] Cells cells_of(Symbol whole, const Window& window) const;

  static constexpr std::array key_names{"split"};
  void read(const ModeKeys& keys, const Mode& mode);
  [[nodiscard]] bool in_use() const { return !list.empty(); }
  [[nodiscard]] std::string digest(const DigestText& text) const;
  [[nodiscard]] std::string words(const MachineWords& wording, const Mode& mode) const;
  /// The ways allow for them.
  static void bound(WinBound& /*bound*/, const Mode& /*mode*/) {}
  void show(ReelSymbols& shown, const Mode& mode) const;

  bool operator==(const SplitSymbols&) const = default;
};

}  // namespace longrun::slot
