#pragma once

#include <cstdint>
#include <span>

#include "games/slot/machine/classic.hpp"

namespace longrun::slot {

/// How often a reel's column shows a symbol, and a wild that stands in for it.
struct ColumnCount {
  std::uint64_t naturals = 0;
  std::uint64_t wilds = 0;

  [[nodiscard]] bool any() const { return naturals + wilds > 0; }
};

inline ColumnCount count_in_column(const ClassicMode& mode, Symbol symbol, std::span<const Symbol> column) {
  ColumnCount count;
  for (const Symbol face : column) {
    count.naturals += face == symbol ? 1U : 0U;
    count.wilds += mode.stands_in(face, symbol) ? 1U : 0U;
  }
  return count;
}

/// The ways of one symbol across the reels so far, in the least form that decides their pay.
struct WayTotals {
  /// Every way. With a compounding wild, each is already weighed by its multiplier.
  std::uint64_t all = 1;
  /// The ways with no wild, where that matters; otherwise 0.
  std::uint64_t natural = 1;

  /// A way with wilds is multiplied by `once`, and by `each` for each of them.
  void extend(const ColumnCount& column, std::uint64_t once, std::uint64_t each) {
    all *= column.naturals + (column.wilds * each);
    natural *= once > 1 ? column.naturals : 0;
  }
  [[nodiscard]] std::uint64_t multiplied(std::uint64_t once) const { return natural + ((all - natural) * once); }
};

}  // namespace longrun::slot
