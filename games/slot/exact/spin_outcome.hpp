#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "games/slot/model/spin.hpp"

namespace longrun::slot {

/// All that matters of an award: a hold needs the number of its cells, and not their places.
struct AwardSize {
  std::size_t feature = 0;
  std::uint32_t count = 0;
  std::size_t cells = 0;

  static AwardSize of(const Award& award) {
    return {.feature = award.feature, .count = award.count, .cells = award.cells.count()};
  }
  auto operator<=>(const AwardSize&) const = default;
};

/// What a spin comes to when its own multiplier is 1, and so is the value of each multiplier symbol.
struct SpinOutcome {
  SpinResult result;
  /// Those on the last window, or 0 if the spin has no win for them to multiply.
  std::uint32_t multiplier_symbols = 0;
  std::vector<AwardSize> awards;

  auto operator<=>(const SpinOutcome&) const = default;
};

/// A spin's whole win, and its awards in rising order.
struct SpinWin {
  Credits credits = 0;
  std::vector<AwardSize> awards;

  auto operator<=>(const SpinWin&) const = default;
};

/// A row of a paytable at one count, whatever the multipliers on it.
struct PayKey {
  Combination::Kind kind = Combination::Kind::run;
  std::size_t rule = 0;
  std::size_t count = 0;

  static PayKey of(const Combination& won) { return {.kind = won.kind, .rule = won.rule, .count = won.count}; }
  auto operator<=>(const PayKey&) const = default;
};

}  // namespace longrun::slot
