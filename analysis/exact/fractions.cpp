#include "longrun/analysis/exact.hpp"

#include <cmath>
#include <limits>

namespace longrun {

static_assert(sizeof(unsigned long) == sizeof(std::uint64_t), "GMP takes 64-bit integers as long");

Fraction ratio(const Integer& numerator, const Integer& denominator) {
  Fraction fraction(numerator, denominator);
  fraction.canonicalize();
  return fraction;
}

Integer to_integer(Uint128 value) {
  return (Integer(static_cast<unsigned long>(value >> 64U)) << 64U) + static_cast<unsigned long>(value);
}

Integer to_integer(const WideSum& sum) { return (to_integer(sum.high) << 128U) + to_integer(sum.low); }

double to_double(const Fraction& fraction) {
  const double inner = fraction.get_d();
  const double outer = std::nextafter(inner, sgn(fraction) * std::numeric_limits<double>::max());
  if (!std::isfinite(inner)) {
    return inner;
  }
  return abs(fraction - inner) <= abs(fraction - outer) ? inner : outer;
}

Exact Exact::numeric(double number, double bound) {
  Exact exact;
  exact.value = number;
  exact.error_bound = bound;
  return exact;
}

Exact square_root(const Exact& square) {
  if (square.fraction) {
    const Fraction root = ratio(sqrt(square.fraction->get_num()), sqrt(square.fraction->get_den()));
    if (root * root == *square.fraction) {
      return root;
    }
  }
  const double root = std::sqrt(std::fmax(square.value, 0));
  return Exact::numeric(root, root > 0 ? square.error_bound / root : std::sqrt(square.error_bound));
}

Exact complement(const Exact& part) {
  return part.fraction ? Exact(1 - *part.fraction) : Exact::numeric(1 - part.value, part.error_bound);
}

}  // namespace longrun
