#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <vector>

#include "games/slot/model/cells.hpp"
#include "games/slot/model/credits.hpp"

namespace longrun::slot {

/// One row of the paytable at one multiplier. Combinations sort in the order in which a PAR sheet lists them.
struct Combination {
  /// A `run` is a row of [pays], whether it is counted on a line, on ways, anywhere or in a cluster.
  enum class Kind : std::uint8_t { run, pattern, scatter, expanding_symbol, cash, nothing };

  Kind kind = Kind::nothing;
  /// A place in the mode's paytable, patterns or scatters.
  std::size_t rule = 0;
  /// The length of a run, or the number of symbols counted.
  std::size_t count = 0;
  /// The multiplier from wilds. It is 1 for a win on ways, where each way has its own.
  std::uint64_t multiplier = 1;
  /// The pay with that multiplier and no other.
  Credits pay = 0;

  /// Such a win is multiplied by the spin's `multiplier` and by no other.
  [[nodiscard]] bool counts_as_scatter() const { return kind == Kind::scatter || kind == Kind::cash; }

  auto operator<=>(const Combination&) const = default;
};

struct Win {
  Combination combination;
  Cells cells;
  /// The line that it is on, if any, and whether it runs from the right.
  std::optional<std::size_t> line;
  bool from_right = false;
  /// How many ways, for a win on ways.
  std::uint64_t ways = 0;
  /// What the multipliers on its cells come to.
  std::uint64_t cell_multiplier = 1;
  /// What it pays with every multiplier but the multiplier symbols', which is not known until the spin ends.
  Credits credits = 0;
};

/// The cash that a symbol carries, and its cell.
struct CellCash {
  std::size_t cell = 0;
  Credits cash = 0;

  auto operator<=>(const CellCash&) const = default;
};

/// Spins, turns, picks or respins of a feature.
struct Award {
  /// A place in `Machine::features`.
  std::size_t feature = 0;
  std::uint32_t count = 0;
  /// The cells that triggered it, if a trigger did.
  Cells cells;
  /// What those of them carried that were cash symbols, in the order of the cells.
  std::vector<CellCash> cash;

  bool operator==(const Award&) const = default;
};

/// The awards that a round has won and not yet played.
using Awards = std::pmr::vector<Award>;

}  // namespace longrun::slot
