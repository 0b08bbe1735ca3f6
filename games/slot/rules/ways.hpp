#pragma once

#include <span>

#include "games/slot/machine.hpp"

namespace longrun::slot {

/// How often a reel's column shows a symbol, and a wild that stands in for it.
struct ColumnCount {
  std::uint64_t naturals = 0;
  std::uint64_t wilds = 0;

  [[nodiscard]] bool any() const { return naturals + wilds > 0; }
};

ColumnCount count_in_column(const Mode& mode, Symbol symbol, std::span<const Symbol> column);

/// The ways of one symbol across the reels so far.
struct WayCount {
  /// Every way. With a compounding wild, each is already weighed by its multiplier.
  std::uint64_t all = 1;
  /// The ways with no wild, where that matters; otherwise 0.
  std::uint64_t natural = 1;

  void extend(const Mode& mode, const ColumnCount& column);

  /// The sum of the ways' multipliers.
  [[nodiscard]] std::uint64_t multiplied(const Mode& mode) const;
};

}  // namespace longrun::slot
