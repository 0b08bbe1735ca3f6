#pragma once

// Arithmetic that keeps a fraction while both sides have one, and otherwise carries the error bounds along.

#include <cmath>
#include <limits>

#include "longrun/analysis/exact.hpp"

namespace longrun {

inline Exact rounded_result(double value, double bound, double largest_operand) {
  return Exact::numeric(value, bound + (2 * std::numeric_limits<double>::epsilon() * largest_operand));
}

inline Exact operator+(const Exact& a, const Exact& b) {
  if (a.fraction && b.fraction) {
    return Fraction(*a.fraction + *b.fraction);
  }
  return rounded_result(a.value + b.value, a.error_bound + b.error_bound, std::abs(a.value) + std::abs(b.value));
}

inline Exact operator*(const Exact& a, const Exact& b) {
  if (a.fraction && b.fraction) {
    return Fraction(*a.fraction * *b.fraction);
  }
  const double bound =
      (std::abs(a.value) * b.error_bound) + (std::abs(b.value) * a.error_bound) + (a.error_bound * b.error_bound);
  return rounded_result(a.value * b.value, bound, std::abs(a.value * b.value));
}

inline Exact operator-(const Exact& a) {
  return a.fraction ? Exact(Fraction(-*a.fraction)) : Exact::numeric(0 - a.value, a.error_bound);
}

inline Exact operator-(const Exact& a, const Exact& b) { return a + (b * Exact(-1)); }

/// For a value that cannot be negative, though its rounding error can make it so.
inline Exact not_negative(Exact value) {
  value.value = std::fmax(value.value, 0);
  return value;
}

}  // namespace longrun
