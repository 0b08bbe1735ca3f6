#pragma once

#include <gmpxx.h>

#include <optional>

#include "longrun/engine/tally.hpp"

namespace longrun {

using Integer = mpz_class;
using Fraction = mpq_class;

/// In lowest terms, which `Fraction(2, 4)` is not.
Fraction ratio(const Integer& numerator, const Integer& denominator);

Integer to_integer(Uint128 value);
Integer to_integer(const WideSum& sum);

/// The nearest double. GMP's own conversion rounds towards zero.
double to_double(const Fraction& fraction);

/// A value worked out from a game's rules: a fraction where there is one, or else a number with an error bound.
struct Exact {
  Exact() = default;
  Exact(const Fraction& exact) : value(to_double(exact)), fraction(exact) {}  // NOLINT(google-explicit-constructor)

  /// A bound of 0 means that the value is good to the precision of a double.
  static Exact numeric(double number, double bound = 0);

  double value = 0;
  std::optional<Fraction> fraction;
  double error_bound = 0;
};

Exact square_root(const Exact& square);

/// 1 - `part`.
Exact complement(const Exact& part);

}  // namespace longrun
