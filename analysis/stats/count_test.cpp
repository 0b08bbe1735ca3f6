#include "analysis/stats/count_test.hpp"

#include <algorithm>

#include "analysis/stats/distributions.hpp"
#include "analysis/stats/sum_distribution.hpp"

namespace longrun {

double CountTails::p_value() const { return std::min(1.0, 2 * std::min(at_least, at_most)); }

CountTails count_tails(std::uint64_t count, std::uint64_t trials, const Exact& probability) {
  constexpr double max_exact_variance = 1e7;
  const double p = std::clamp(probability.value, 0.0, 1.0);
  if (p > 0.5) {
    const CountTails failures = count_tails(trials - count, trials, complement(probability));
    return {.at_least = failures.at_most, .at_most = failures.at_least, .method = failures.method};
  }
  if (static_cast<double>(trials) * p * (1 - p) <= max_exact_variance) {
    return {.at_least = binomial_at_least(count, trials, p),
            .at_most = binomial_at_most(count, trials, p),
            .method = "exact binomial"};
  }
  const SumDistribution distribution(
      {.point_masses = {{.value = 0, .probability = 1 - p}, {.value = 1, .probability = p}}, .step = 1}, trials);
  const double excess = to_double(to_integer(count) - to_integer(trials) * probability.fraction.value_or(p));
  return {.at_least = distribution.at_least(excess),
          .at_most = distribution.at_most(excess),
          .method = "binomial saddlepoint"};
}

}  // namespace longrun
