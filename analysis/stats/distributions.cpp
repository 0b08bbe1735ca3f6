#include "analysis/stats/distributions.hpp"

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <numbers>

#include "analysis/exact/bisect.hpp"

namespace longrun {
namespace {

// Long double differs between processors, and reports may not.
// Far out in a tail a gamma function overflows on the way to a result of 0 or 1, which is no error.
namespace policies = boost::math::policies;
constexpr policies::policy<policies::promote_double<false>, policies::overflow_error<policies::ignore_error>>
    in_doubles;

constexpr std::uint64_t max_for_exact_interval = 1'000'000;
// Past this, 1 - p loses the digits that the incomplete beta function needs, and the Poisson limit is closer.
constexpr double poisson_probability = 1e-9;

Interval wilson_interval(double share, double trials, double z) {
  const double shrink = z * z / trials;
  const double centre = (share + (shrink / 2)) / (1 + shrink);
  const double half = z * std::sqrt(((share * (1 - share)) + (shrink / 4)) / trials) / (1 + shrink);
  return {.low = centre - half, .high = centre + half};
}

}  // namespace

double normal_upper_tail(double z) { return std::erfc(z / std::numbers::sqrt2) / 2; }

double normal_upper_quantile(double tail) { return std::numbers::sqrt2 * boost::math::erfc_inv(2 * tail, in_doubles); }

double student_upper_quantile(double tail, double degrees) {
  // From here on it is the normal quantile to five digits.
  constexpr double many_degrees = 1e6;
  degrees = std::min(degrees, many_degrees);
  const double share = boost::math::ibeta_inv(degrees / 2, 0.5, 2 * tail, in_doubles);
  return std::sqrt(degrees * (1 - share) / share);
}

double confidence_z(double confidence) { return normal_upper_quantile((1 - confidence) / 2); }

double gamma_quantile(double skew, double tail, bool upper) {
  // Below this, the first correction to the normal quantile is good to five digits.
  constexpr double slight_skew = 0.01;
  if (skew < slight_skew) {
    const double z = upper ? normal_upper_quantile(tail) : -normal_upper_quantile(tail);
    return z + (skew * ((z * z) - 1) / 6);
  }
  const double shape = 4 / (skew * skew);
  const double quantile =
      upper ? boost::math::gamma_q_inv(shape, tail, in_doubles) : boost::math::gamma_p_inv(shape, tail, in_doubles);
  return (quantile - shape) / std::sqrt(shape);
}

double chi_square_lower_tail(double statistic, double degrees) {
  return boost::math::gamma_p(degrees / 2, statistic / 2, in_doubles);
}

double chi_square_upper_tail(double statistic, double degrees) {
  return boost::math::gamma_q(degrees / 2, statistic / 2, in_doubles);
}

double chi_square_upper_quantile(double tail, double degrees) {
  return first_true(degrees, [&](double statistic) { return chi_square_upper_tail(statistic, degrees) <= tail; });
}

double binomial_at_least(std::uint64_t count, std::uint64_t trials, double probability) {
  if (count == 0 || count > trials) {
    return count == 0 ? 1 : 0;
  }
  const auto successes = static_cast<double>(count);
  if (probability < poisson_probability && trials > max_for_exact_interval) {
    return boost::math::gamma_p(successes, static_cast<double>(trials) * probability, in_doubles);
  }
  return boost::math::ibeta(successes, static_cast<double>(trials - count + 1), probability, in_doubles);
}

double binomial_at_most(std::uint64_t count, std::uint64_t trials, double probability) {
  if (count >= trials) {
    return 1;
  }
  const auto successes = static_cast<double>(count);
  if (probability < poisson_probability && trials > max_for_exact_interval) {
    return boost::math::gamma_q(successes + 1, static_cast<double>(trials) * probability, in_doubles);
  }
  return boost::math::ibetac(successes + 1, static_cast<double>(trials - count), probability, in_doubles);
}

Interval proportion_interval(std::uint64_t count, std::uint64_t trials, double confidence) {
  if (count > trials - count) {
    const Interval failures = proportion_interval(trials - count, trials, confidence);
    return {.low = 1 - failures.high, .high = 1 - failures.low};
  }
  const auto n = static_cast<double>(trials);
  const double share = static_cast<double>(count) / n;
  if (count > max_for_exact_interval) {
    return wilson_interval(share, n, confidence_z(confidence));
  }
  const double tail = (1 - confidence) / 2;
  const double start = std::max(share, 1 / n);
  const auto reaches_count = [&](double p) { return p >= 1 || binomial_at_least(count, trials, p) >= tail; };
  const auto passes_count = [&](double p) { return p >= 1 || binomial_at_most(count, trials, p) <= tail; };
  return {.low = count == 0 ? 0 : first_true(start, reaches_count),
          .high = std::min(1.0, first_true(start, passes_count))};
}

}  // namespace longrun
