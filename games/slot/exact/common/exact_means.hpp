#pragma once

// Means that stay fractions for as long as those are short, and are absent if any part of them is.

#include <cmath>
#include <cstdint>
#include <optional>

#include "analysis/exact/exact_arithmetic.hpp"

namespace longrun::slot {

/// A longer denominator gives way to a number with an error bound.
inline constexpr std::size_t max_fraction_bits = 8192;

inline Exact shortened(const Exact& exact) {
  const bool is_long = exact.fraction && mpz_sizeinbase(exact.fraction->get_den_mpz_t(), 2) > max_fraction_bits;
  return is_long ? rounded_result(exact.value, 0, std::abs(exact.value)) : exact;
}

inline bool is_zero(const Exact& exact) {
  return exact.fraction ? *exact.fraction == 0 : exact.value == 0 && exact.error_bound == 0;
}

/// The divisor must be further from 0 than its error bound.
inline Exact quotient(const Exact& dividend, const Exact& divisor) {
  if (divisor.fraction) {
    return shortened(dividend * Exact(Fraction(1 / *divisor.fraction)));
  }
  const double size = std::abs(divisor.value);
  return dividend *
         rounded_result(1 / divisor.value, divisor.error_bound / (size * (size - divisor.error_bound)), 1 / size);
}

inline void add_product(Exact& sum, const Exact& a, const Exact& b) {
  if (!is_zero(a) && !is_zero(b)) {
    sum = shortened(is_zero(sum) ? a * b : sum + (a * b));
  }
}

/// A factor of 0 adds nothing, even if the other is not known.
inline void add_product(std::optional<Exact>& sum, const std::optional<Exact>& a, const std::optional<Exact>& b) {
  if (sum && a && b) {
    add_product(*sum, *a, *b);
  } else if (!(a && is_zero(*a)) && !(b && is_zero(*b))) {
    sum.reset();
  }
}

/// A figure that may not be known.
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

/// `one` starts the product.
template <class Number>
Number raised_to(Number base, std::uint64_t exponent, Number one) {
  for (; exponent > 0; exponent /= 2) {
    one = exponent % 2 == 1 ? one * base : one;
    base = exponent > 1 ? base * base : base;
  }
  return one;
}

}  // namespace longrun::slot
