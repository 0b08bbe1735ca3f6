#pragma once

#include <compare>
#include <cstdint>
#include <string>

#include "games/slot/machine.hpp"

namespace longrun::slot {

/// One row of the paytable at one multiplier. Combinations sort in the order in which a PAR sheet lists them.
struct Combination {
  enum class Kind : std::uint8_t { run, pattern, scatter, nothing };

  Kind kind = Kind::nothing;
  /// A place in the mode's `pays` or the machine's `patterns`.
  std::size_t rule = 0;
  /// The length of a run, or the number of scatters.
  std::size_t count = 0;
  /// From wilds.
  std::uint64_t multiplier = 1;
  /// In credits, with the wilds' multiplier but not the mode's.
  std::uint64_t pay = 0;

  auto operator<=>(const Combination&) const = default;
};

/// Such as "4 of KING" or "Any bars, wild x2".
std::string name_of(const Combination& combination, const Machine& machine, const Mode& mode);

}  // namespace longrun::slot
