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

}  // namespace longrun::slot
