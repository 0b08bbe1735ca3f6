#pragma once

// The textbook distributions, which keep Boost.Math in one translation unit.

#include <cstdint>

#include "longrun/analysis/report.hpp"

namespace longrun {

double normal_upper_tail(double z);

/// The z that a standard normal exceeds with this probability.
double normal_upper_quantile(double tail);

/// The same for Student's t.
double student_upper_quantile(double tail, double degrees);

/// The z for a two-sided interval: 1.96 for 0.95.
double confidence_z(double confidence);

/// The value, in deviations from its mean, that a gamma variable of this skew is above (or below) with this
/// probability.
double gamma_quantile(double skew, double tail, bool upper);

double chi_square_lower_tail(double statistic, double degrees);
double chi_square_upper_tail(double statistic, double degrees);
double chi_square_upper_quantile(double tail, double degrees);

/// P(X >= count) and P(X <= count) for a binomial X. They slow down as the variance passes about 1e7.
double binomial_at_least(std::uint64_t count, std::uint64_t trials, double probability);
double binomial_at_most(std::uint64_t count, std::uint64_t trials, double probability);

/// Clopper and Pearson's interval, or Wilson's once successes and failures both pass a million and the two agree.
Interval proportion_interval(std::uint64_t count, std::uint64_t trials, double confidence);

}  // namespace longrun
