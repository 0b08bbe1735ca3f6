#pragma once

#include <cmath>

namespace longrun {

/// The least positive x, to about 12 digits of `guess` or of x, at which a condition that stays true has become true.
template <class Condition>
double first_true(double guess, Condition condition) {
  constexpr int halvings = 40;
  double low = 0;
  double high = guess;
  while (std::isfinite(high) && !condition(high)) {
    low = high;
    high *= 2;
  }
  for (int i = 0; i < halvings; ++i) {
    const double middle = (low + high) / 2;
    (condition(middle) ? high : low) = middle;
  }
  return high;
}

}  // namespace longrun
