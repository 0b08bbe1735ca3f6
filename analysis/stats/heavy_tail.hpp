#pragma once

// Intervals and tests for the mean of a number that is never negative and whose distribution is not known. A sample
// says nothing of values too rare to be in it, so each of them allows for one more value as large as a ceiling.

#include <cmath>

#include "longrun/analysis/report.hpp"

namespace longrun {

/// The most that a value can be.
struct Ceiling {
  /// It is infinite if nothing can be said yet.
  double value = 0;
  /// The rules do not guarantee it.
  bool is_assumed = false;
  /// The values count steps or events. A count grows by one at a time, so it has no leaps that are too rare to be seen.
  bool is_of_count = false;
  /// If it is assumed, this is the higher one that the rules do guarantee.
  double proven = HUGE_VAL;
};

/// A sample's totals.
struct Moments {
  double count = 0;
  double sum = 0;
  /// The sum of the squared distances from the sample's mean.
  double spread = 0;
  /// This may be too large, but not too small.
  double cube_sum = 0;
};

/// A ceiling to assume where the rules give none: a few times the largest value seen, and at least `known_value`.
/// It is infinite until enough values above 0 have been seen.
Ceiling assumed_ceiling(double positive_values, double largest_seen, double known_value);
inline constexpr double min_values_for_ceiling = 30;

/// Gaffke's interval, with gamma distributions in place of its random weights. It narrows to the normal interval as the
/// sample grows. The ceiling must be finite.
Interval heavy_tail_interval(const Moments& sample, double ceiling, double confidence);

/// A p-value against a true mean of `mean`, given that the sample's sum is above its expected value by `excess`. It
/// holds for every distribution between 0 and the ceiling. Only that for too low a sum needs the ceiling.
double betting_p_value_high(const Moments& sample, double mean, double excess);
double betting_p_value_low(const Moments& sample, double mean, double excess, double ceiling);

}  // namespace longrun
