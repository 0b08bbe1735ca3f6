#pragma once

// Arithmetic on figures that may not be known.

#include <optional>

#include "games/slot/exact/exact_means.hpp"

namespace longrun::slot {

using Known = std::optional<Exact>;

inline Known times(const Known& figure, const Fraction& factor) {
  return figure ? Known(*figure * factor) : std::nullopt;
}

inline Known plus(const Known& first, const Known& second) {
  return first && second ? Known(*first + *second) : std::nullopt;
}

/// The second must be no larger than the first.
inline Known reduced_by(const Known& whole, const Known& part) {
  return whole && part ? Known(not_negative(*whole - *part)) : std::nullopt;
}

/// It is absent unless the divisor is clearly above 0.
inline Known divided(const Known& dividend, const Known& divisor) {
  return dividend && divisor && divisor->value > 2 * divisor->error_bound ? Known(quotient(*dividend, *divisor))
                                                                          : std::nullopt;
}

}  // namespace longrun::slot
