#include "analysis/stats/heavy_tail.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/stats/distributions.hpp"

namespace longrun {
namespace {

// Past a sample's largest value M, a tail that falls as x^-a has a mean of M a / (a - 1). So this covers a >= 1.5.
constexpr double ceiling_over_largest = 3;
// No sum of exponential weights is more skewed than one of them.
constexpr double max_skew = 2;

// This is the mean of the sample and one more value, under weights that are uniform over all that add up to 1.
struct WeightedMean {
  WeightedMean(const Moments& sample, double extra) : mean((sample.sum + extra) / (sample.count + 1)) {
    const double n = sample.count;
    const double spread = sample.spread + (std::pow(extra - (sample.sum / n), 2) * n / (n + 1));
    const double cubes = sample.cube_sum + std::pow(extra, 3) - (3 * mean * spread) - ((n + 1) * std::pow(mean, 3));
    deviation = std::sqrt(spread / ((n + 1) * (n + 2)));
    skew = spread > 0 ? std::clamp(2 * cubes / std::pow(spread, 1.5), 0.0, max_skew) : 0;
  }

  double mean;
  double deviation;
  double skew;
};

// For y >= -1 and a stake s below 1, 1 + s y is at least exp(s y + (s + log(1 - s)) y^2) (Fan, Grama and Liu). If y has
// a mean of 0, the product of those over the sample has a mean of at most 1, and so has its average over many stakes.
double betting_p_value(double sum, double square_sum) {
  constexpr int first_odds = -3;
  constexpr int stakes = 40;
  double wealth = 0;
  for (int odds = first_odds; odds < first_odds + stakes; ++odds) {
    const double stake = 1 / (1 + std::ldexp(1.0, odds));
    wealth += std::exp((stake * sum) + ((stake + std::log1p(-stake)) * square_sum)) / stakes;
  }
  return wealth > 1 ? 1 / wealth : 1;
}

double squares_about_mean(const Moments& sample, double excess) {
  return sample.spread + (excess * excess / sample.count);
}

}  // namespace

Ceiling assumed_ceiling(double positive_values, double largest_seen, double known_value) {
  return {.value = positive_values < min_values_for_ceiling
                       ? HUGE_VAL
                       : std::max(ceiling_over_largest * largest_seen, known_value),
          .is_assumed = true};
}

Interval heavy_tail_interval(const Moments& sample, double ceiling, double confidence) {
  const double tail = (1 - confidence) / 2;
  const double observed = sample.sum / sample.count;

  // Skew narrows the lower side, so that side takes the least that numbers above 0 can have, which is a gamma's.
  // The second bound is the exact one for a sample of equal values, whose weighted mean is skewed the other way.
  double low = observed * std::pow(tail, 1 / sample.count);
  if (const WeightedMean least(sample, 0); least.mean > 0) {
    low = std::min(low, least.mean + (least.deviation * gamma_quantile(2 * least.deviation / least.mean, tail, false)));
  }
  const WeightedMean most(sample, ceiling);
  const double reach = std::max(gamma_quantile(most.skew, tail, true), normal_upper_quantile(tail));
  return {.low = std::max(0.0, low),
          .high = std::max(observed, std::min(ceiling, most.mean + (most.deviation * reach)))};
}

double betting_p_value_high(const Moments& sample, double mean, double excess) {
  if (mean <= 0) {
    return excess > 0 ? 0 : 1;
  }
  return betting_p_value(excess / mean, squares_about_mean(sample, excess) / (mean * mean));
}

double betting_p_value_low(const Moments& sample, double mean, double excess, double ceiling) {
  const double room = ceiling - mean;
  if (room <= 0) {
    return excess < 0 ? 0 : 1;
  }
  return betting_p_value(-excess / room, squares_about_mean(sample, excess) / (room * room));
}

}  // namespace longrun
