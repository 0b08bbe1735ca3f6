#pragma once

#include <span>
#include <vector>

#include "games/slot/rules/combination.hpp"
#include "longrun/engine/draws.hpp"

namespace longrun::slot {

/// For each reel, its symbols from the top.
using Screen = std::vector<std::vector<Symbol>>;

struct Win {
  Combination combination;
  /// Which line, for a line win.
  std::size_t line = 0;
  /// How many ways, for a ways win.
  std::uint64_t ways = 0;
  /// With every multiplier.
  std::uint64_t credits = 0;
};

struct Spin {
  std::vector<std::uint32_t> stops;
  Screen window;
  std::vector<Win> wins;
  std::size_t scatters = 0;
  std::uint64_t credits = 0;
  /// The free spins that it wins.
  std::uint32_t award = 0;
};

/// One draw for each reel from the left, below its total weight.
std::vector<std::uint32_t> draw_stops(const Mode& mode, Draws& draws);

Spin evaluate_spin(const Machine& machine, const Mode& mode, std::vector<std::uint32_t> stops);

/// What this many scatters pay.
Combination scatter_win(const Machine& machine, const Mode& mode, std::size_t scatters);

std::size_t count_scatters(const Mode& mode, std::span<const Symbol> column);

}  // namespace longrun::slot
