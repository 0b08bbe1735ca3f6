#include "analysis/stats/measures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "analysis/exact/bisect.hpp"
#include "analysis/exact/exact_arithmetic.hpp"
#include "analysis/report/figures.hpp"
#include "analysis/stats/count_test.hpp"
#include "analysis/stats/dependence.hpp"
#include "analysis/stats/distributions.hpp"
#include "analysis/stats/sum_distribution.hpp"
#include "analysis/stats/verdicts.hpp"
#include "longrun/engine/game.hpp"

namespace longrun {
namespace {

std::optional<double> variance_of(const Measure& measure) {
  if (measure.is_event && measure.mean) {
    return measure.mean->value * (1 - measure.mean->value);
  }
  return measure.variance ? std::optional(measure.variance->value) : std::nullopt;
}

Distribution distribution_of(const Measure& measure) {
  if (measure.is_event && measure.mean) {
    return {.point_masses = {{.value = 0, .probability = complement(*measure.mean).value},
                             {.value = 1, .probability = measure.mean->value}},
            .step = 1};
  }
  return measure.distribution;
}

// The game gets the benefit of any doubt in a numeric mean.
double excess_of(const Sample& sample, const Exact& mean) {
  const double excess = to_double(sample.sum - to_integer(sample.rounds) * mean.fraction.value_or(mean.value));
  const double doubt = static_cast<double>(sample.rounds) * mean.error_bound;
  return excess - std::clamp(excess, -doubt, doubt);
}

// A check cannot fail if even the most extreme run would pass.
bool cannot_fail(const Distribution& distribution, std::uint64_t rounds, double level) {
  std::vector<PointMass> point_masses = distribution.point_masses;
  std::erase_if(point_masses, [](const PointMass& point_mass) { return point_mass.probability <= 0; });
  const auto [least, most] = std::ranges::minmax(point_masses, {}, &PointMass::value);
  return point_masses.size() > 1 &&
         2 * std::pow(std::min(least.probability, most.probability), static_cast<double>(rounds)) > level;
}

// To be caught, an error must carry nine runs in ten past the critical value, in either direction. Rare wins that come
// too often also widen the spread: tilting a distribution moves its variance by the third moment over the second.
double detectable_excess_of_sum(const Distribution& distribution, const SumDistribution& sums, double rounds,
                                double level) {
  if (sums.method() == SumDistribution::Method::constant) {
    return 0;
  }
  const auto moment = [&](double centre, int power) {
    double sum = 0;
    for (const auto& [value, probability] : distribution.point_masses) {
      sum += probability * std::pow(value - centre, power);
    }
    return sum;
  };
  const double mean = moment(0, 1);
  const double variance = moment(mean, 2);
  const double widening = moment(mean, 3) / (variance * variance * rounds);
  // A count that is all but always 0 has no lower tail until the error gives it one.
  const double least_spread = distribution.point_masses.size() == 2
                                  ? normal_upper_quantile(1 - detection_power) * std::sqrt(rounds * variance)
                                  : 0;
  const auto needed = [&](bool upward) {
    const double critical = sums.reach(level / 2, upward) + (distribution.step / 2);
    const double spread = std::max(least_spread, sums.reach(1 - detection_power, !upward));
    return first_true(critical + spread, [&](double excess) {
      return excess >= critical + (spread * std::sqrt(1 + std::max(0.0, (upward ? excess : -excess) * widening)));
    });
  };
  return std::max(needed(true), needed(false));
}

std::string show_error(double error, Style style) {
  return style == Style::percent ? show_rough(100 * error) + " points" : show_rough(error);
}

std::string describe_result(const Measure& measure, bool fails, double error, double detectable) {
  if (!fails && detectable == 0) {
    return "it never varies, so any difference would have failed";
  }
  return fails ? fmt::format("{} too {}", show_error(std::abs(error), measure.style), error > 0 ? "high" : "low")
               : "could have detected an error of " + show_error(detectable, measure.style);
}

// For any centred x, exp(t x - t^2 (x^2 + 2 E x^2) / 6) has a mean of at most 1 (Delyon). Averaging the product of
// these over a normal t gives a number that exceeds 1/p with a chance of at most p, whatever the distribution.
Check check_self_normalised(const Measure& measure, const Sample& sample, const Exact& mean, double variance_bound,
                            double level) {
  const auto n = static_cast<double>(sample.rounds);
  const double excess = excess_of(sample, mean);
  const double squares = (sample.variance().value_or(0) * (n - 1)) + (excess * excess / n);
  const double prior = n * variance_bound / 20;
  const double spread = prior + ((squares + (2 * n * variance_bound)) / 3);
  const double price = std::log(spread / prior) / 2;
  const double p_value = std::min(1.0, std::exp(price - (excess * excess / (2 * spread))));
  const double detectable = (std::sqrt(2 * spread * (price - std::log(level))) +
                             (normal_upper_quantile(1 - detection_power) * std::sqrt(squares))) /
                            n;
  return {.name = measure.name,
          .method = "self-normalised bound",
          .statistic = excess / std::sqrt(spread),
          .p_value = p_value,
          .detectable_error = detectable,
          .detail = describe_result(measure, p_value <= level, excess / n, detectable)};
}

Moments moments_of(const Sample& sample, const SampleTail& tail) {
  const auto n = static_cast<double>(sample.rounds);
  return {.count = n,
          .sum = to_double(sample.sum),
          .spread = sample.variance().value_or(0) * (n - 1),
          .cube_sum = tail.power_sum(3)};
}

// With an infinite ceiling only too high a sum can fail.
Check check_by_betting(const Measure& measure, const Sample& sample, const Moments& moments, const Exact& mean,
                       double ceiling, double level) {
  const double excess = excess_of(sample, mean);
  const bool has_two_sides = std::isfinite(ceiling);
  const auto p_value_at = [&](double shown) {
    const double high = betting_p_value_high(moments, mean.value + mean.error_bound, shown);
    return has_two_sides ? std::min({1.0, 2 * high,
                                     2 * betting_p_value_low(moments, mean.value - mean.error_bound, shown, ceiling)})
                         : high;
  };
  Check check{.name = measure.name, .method = "betting bound", .p_value = p_value_at(excess)};
  check.method += has_two_sides ? "" : ", one-sided";
  const double deviation = std::sqrt(moments.spread);
  if (deviation > 0) {
    check.statistic = excess / deviation;
  }
  const auto critical = [&](double sign) {
    return first_true(std::max(deviation, 1e-9), [&](double shown) {
      return p_value_at(sign * shown) <= level || shown >= moments.count * std::max(1.0, mean.value) * 1e3;
    });
  };
  const double detectable = (std::max(critical(1), has_two_sides ? critical(-1) : 0) +
                             (normal_upper_quantile(1 - detection_power) * deviation)) /
                            moments.count;
  const bool fails = p_value_at(excess) <= level;
  check.detectable_error = detectable;
  check.detail = describe_result(measure, fails, excess / moments.count, detectable) +
                 (has_two_sides || fails ? "" : ", if too high");
  return check;
}

IntervalEnd assumed_end_of(const Ceiling& ceiling) {
  return ceiling.is_assumed && !ceiling.is_of_count ? IntervalEnd::high : IntervalEnd::none;
}

// The squares are a measure like any other. They spread at least as much as the squared distances from the mean do.
void add_deviation_interval(Metric& metric, const Sample& sample, const SampleTail& tail, double confidence) {
  const auto n = static_cast<double>(sample.rounds);
  const double observed = metric.observed.value_or(0);
  const double squares = to_double(sample.square_sum.value_or(0));
  const Moments moments{.count = n,
                        .sum = squares,
                        .spread = std::max(0.0, tail.power_sum(4) - (squares * squares / n)),
                        .cube_sum = tail.power_sum(6)};
  metric.standard_error = observed > 0 ? std::sqrt(moments.spread) / n / (2 * observed) : 0;
  // While a few values make up most of the sum of squares, larger ones are likely to matter more than all of them.
  constexpr double min_effective_values = 200;
  if (tail.ceiling.is_assumed && squares * squares < min_effective_values * tail.power_sum(4)) {
    return;
  }
  const auto [low, high] = heavy_tail_interval(moments, std::pow(tail.ceiling.value, 2), confidence);
  const double squared_mean = std::pow(sample.mean(), 2);
  metric.interval = {.low = std::min(observed, std::sqrt(std::max(0.0, low - squared_mean))),
                     .high = std::max(observed, std::sqrt(std::max(0.0, high - squared_mean)))};
  metric.assumed_end = assumed_end_of(tail.ceiling);
}

// A tail of one size gives only the range of the values. Their squares from a far floor vary much more than those from
// the mean, so this bounds the latter. A bound is no standard error, so it gives none.
void bound_deviation_about_mean(Metric& metric, const Sample& sample, SampleTail tail, double confidence) {
  const double mean = sample.mean();
  Sample centred = sample;
  centred.sum = 0;
  centred.square_sum = sample.square_sum.value_or(0) - (sample.sum * sample.sum / to_integer(sample.rounds));
  const double farthest = std::max(mean, tail.sizes.front().size - mean);
  tail.sizes = {{.size = farthest, .count = to_double(*centred.square_sum) / (farthest * farthest)}};
  tail.ceiling.value = std::max(mean, tail.ceiling.value - mean);
  metric.interval.reset();
  metric.assumed_end = {};
  add_deviation_interval(metric, centred, tail, confidence);
  metric.standard_error.reset();
}

// A value above an assumed ceiling may carry the mean, so only one from the rules can show that a sum is too low. If
// that is too high to show even half the mean to be missing, it would only weaken the other side.
double ceiling_for_check(const Ceiling& ceiling, const Sample& sample, const Exact& mean, double level) {
  if (assumed_end_of(ceiling) == IntervalEnd::none) {
    return ceiling.value;
  }
  const bool is_of_use = -4 * std::log(level) * ceiling.proven < static_cast<double>(sample.rounds) * mean.value;
  return is_of_use ? ceiling.proven : HUGE_VAL;
}

// A sum that is too low for an assumed ceiling must not pass either.
Check inconclusive_if_too_low(const Check& check, const Measure& measure, const Sample& sample, const SampleTail& tail,
                              const Exact& mean, double level) {
  if (assumed_end_of(tail.ceiling) == IntervalEnd::none || check.p_value <= level || excess_of(sample, mean) >= 0) {
    return check;
  }
  const Check assuming = check_by_betting(measure, sample, moments_of(sample, tail), mean, tail.ceiling.value, level);
  if (assuming.p_value > level) {
    return check;
  }
  return {.name = measure.name,
          .method = "none",
          .detail = assuming.detail + ", but rounds too rare to be in this run could make that up",
          .is_required = true};
}

// The bound on the variance may be far too large, and the betting bound may have no lower side. Each test has half of
// the level, so the pair is as valid as either.
Check check_by_both_bounds(const Measure& measure, const Sample& sample, const SampleTail& tail, const Exact& mean,
                           double variance_bound, double level) {
  const Check normalised = check_self_normalised(measure, sample, mean, variance_bound, level / 2);
  const double ceiling = ceiling_for_check(tail.ceiling, sample, mean, level);
  Check check = check_by_betting(measure, sample, moments_of(sample, tail), mean, ceiling, level / 2);
  const double p_value = std::min(1.0, 2 * std::min(normalised.p_value.value_or(1), check.p_value.value_or(1)));
  const double detectable = std::min(normalised.detectable_error.value_or(HUGE_VAL),
                                     std::isfinite(ceiling) ? check.detectable_error.value_or(HUGE_VAL) : HUGE_VAL);
  check.method = normalised.method + " and " + check.method;
  check.p_value = p_value;
  check.detectable_error = detectable;
  check.detail = describe_result(measure, p_value <= level,
                                 excess_of(sample, mean) / static_cast<double>(sample.rounds), detectable);
  return inconclusive_if_too_low(check, measure, sample, tail, mean, level);
}

// The exact distribution is not known. A ceiling from the rules, or else a bound on the variance, makes a test that
// always holds.
Check check_without_distribution(const Measure& measure, const Sample& sample, const Exact& mean, double level) {
  const bool has_ceiling = sample.tail && !sample.tail->ceiling.is_assumed;
  double variance_bound = measure.variance_bound.value_or(0);
  if (sample.tail && measure.variance) {
    variance_bound = measure.variance->value + measure.variance->error_bound;
  }
  if (!has_ceiling && variance_bound > 0 && sample.variance()) {
    return sample.tail ? check_by_both_bounds(measure, sample, *sample.tail, mean, variance_bound, level)
                       : check_self_normalised(measure, sample, mean, variance_bound, level);
  }
  if (!sample.tail) {
    return {.name = measure.name, .method = "none", .detail = "its exact distribution is not known"};
  }
  const double ceiling = ceiling_for_check(sample.tail->ceiling, sample, mean, level);
  if (sample.rounds < 2 || (sample.sum == 0 && std::isinf(sample.tail->ceiling.value))) {
    return {.name = measure.name, .method = "none", .detail = "too few rounds for any result to fail"};
  }
  const Check check = check_by_betting(measure, sample, moments_of(sample, *sample.tail), mean, ceiling, level);
  return inconclusive_if_too_low(check, measure, sample, *sample.tail, mean, level);
}

// The bounds for heavy tails are for values from 0 up, so a measure with another floor is moved there.
std::optional<std::pair<Measure, Sample>> from_floor(const Measure& measure, const Sample& sample) {
  if (!sample.tail || sample.tail->floor == 0) {
    return std::nullopt;
  }
  std::pair moved(measure, sample);
  const Fraction floor = std::exchange(moved.second.tail.value().floor, 0);
  moved.second.sum -= floor * to_integer(sample.rounds);
  moved.second.square_sum = sample.square_sum.value_or(0) - (floor * (sample.sum + moved.second.sum));
  if (measure.mean) {
    moved.first.mean = *measure.mean - Exact(floor);
  }
  return moved;
}

Metric estimate_dependent_mean(const Measure& measure, const Sample& sample, double confidence) {
  const std::optional<Sample> independent = as_independent(measure, sample, 1 - confidence);
  Metric metric = independent ? estimate_mean(measure, *independent, confidence) : exact_metric(measure);
  const double observed = sample.mean();
  metric.observed = observed;
  if (const std::optional<double> effect = design_effect(measure, sample); effect && metric.standard_error) {
    const double variance = variance_of(measure).value_or(sample.variance().value_or(0));
    metric.standard_error = std::sqrt(*effect * variance / static_cast<double>(sample.rounds));
  }
  if (metric.interval) {
    metric.interval = {std::min(observed, metric.interval->low), std::max(observed, metric.interval->high)};
  }
  return metric;
}

template <class Test>
Check check_dependent_mean(const Measure& measure, const Sample& sample, double level, Test test) {
  const std::optional<Sample> independent = as_independent(measure, sample, level);
  if (!independent) {
    return {.name = measure.name, .method = "none", .detail = "too few cycles of the carried state"};
  }
  Check check = test(*independent);
  check.method += check.p_value ? ", allowing for carried state" : "";
  return check;
}

}  // namespace

double SampleTail::power_sum(int power) const {
  double sum = 0;
  for (const auto& [size, count] : sizes) {
    sum += count * std::pow(size, power);
  }
  return sum;
}

double Sample::mean() const { return to_double(sum / to_integer(rounds)); }

std::optional<double> Sample::variance() const {
  if (!square_sum || rounds < 2) {
    return std::nullopt;
  }
  return to_double((*square_sum - sum * sum / to_integer(rounds)) / to_integer(rounds - 1));
}

Sample sample_of(const Measure& measure, const Tally& tally) {
  Sample sample{.rounds = tally.rounds};
  if (measure.by_outcome.empty()) {
    sample.sum = to_integer(tally.sums.at(measure.sum)) * measure.unit;
    if (measure.less_sum) {
      sample.sum -= to_integer(tally.sums.at(*measure.less_sum)) * measure.unit;
    }
    if (measure.is_event) {
      sample.square_sum = sample.sum;
    } else if (measure.square_sum) {
      sample.square_sum = to_integer(tally.sums.at(*measure.square_sum)) * measure.unit * measure.unit;
    }
    if (const Integer bets = measure.bet_sum ? to_integer(tally.sums.at(*measure.bet_sum)) : 0; bets > 0) {
      const Integer rounds = to_integer(tally.rounds);
      const Fraction scale = ratio(rounds, bets);
      const Fraction net_squares = sample.square_sum.value_or(0) - (2 * sample.sum) + rounds;
      sample.sum = ((sample.sum - rounds) * scale) + rounds;
      sample.square_sum = (net_squares * scale * scale) + (2 * sample.sum) - rounds;
    }
    return sample;
  }
  Fraction squares;
  for (std::size_t i = 0; i < measure.by_outcome.size(); ++i) {
    const Fraction part = to_integer(tally.counts.at(i)) * measure.by_outcome[i];
    sample.sum += part;
    squares += part * measure.by_outcome[i];
  }
  sample.square_sum = squares;
  return sample;
}

Metric exact_metric(const Measure& measure) {
  return {.name = measure.name, .label = measure.label, .style = measure.style, .exact = measure.mean};
}

Metric estimate_mean(const Measure& measure, const Sample& sample, double confidence) {
  Metric metric = exact_metric(measure);
  if (sample.rounds == 0) {
    return metric;
  }
  if (sample.dependence) {
    return estimate_dependent_mean(measure, sample, confidence);
  }
  const auto n = static_cast<double>(sample.rounds);
  const double observed = sample.mean();
  metric.observed = observed;
  if (const auto moved = from_floor(measure, sample)) {
    const Metric above = estimate_mean(moved->first, moved->second, confidence);
    const double floor = observed - moved->second.mean();
    metric.standard_error = above.standard_error;
    metric.assumed_end = above.assumed_end;
    metric.interval = above.interval
                          ? std::optional(Interval{above.interval->low + floor, above.interval->high + floor})
                          : std::nullopt;
    return metric;
  }
  if (const std::optional<double> variance = variance_of(measure) ? variance_of(measure) : sample.variance()) {
    metric.standard_error = std::sqrt(*variance / n);
  }
  if (measure.is_event) {
    metric.interval = proportion_interval(sample.sum.get_num().get_ui(), sample.rounds, confidence);
  } else if (!measure.distribution.point_masses.empty()) {
    const double half = SumDistribution(measure.distribution, sample.rounds).half_width(confidence) / n;
    const double least =
        std::min(observed, std::ranges::min(measure.distribution.point_masses, {}, &PointMass::value).value);
    metric.interval = {.low = std::max(observed - half, least), .high = observed + half};
  } else if (sample.tail) {
    if (const double ceiling = sample.tail->ceiling.value; std::isfinite(ceiling)) {
      metric.interval = heavy_tail_interval(moments_of(sample, *sample.tail), ceiling, confidence);
      metric.assumed_end = assumed_end_of(sample.tail->ceiling);
    }
  } else if (metric.standard_error) {
    const double half = confidence_z(confidence) * *metric.standard_error;
    metric.interval = {.low = observed - half, .high = observed + half};
  }
  return metric;
}

Metric estimate_deviation(const Measure& measure, const Sample& sample, double confidence) {
  if (const auto moved = from_floor(measure, sample)) {
    const auto& [above_measure, above] = *moved;
    Metric found = estimate_deviation(above_measure, above, confidence);
    if (above.tail && above.tail->sizes.size() == 1 && measure.distribution.point_masses.empty() &&
        found.standard_error) {
      bound_deviation_about_mean(found, above, *above.tail, confidence);
    }
    return found;
  }
  Metric metric{.name = "std_dev", .label = "Standard deviation"};
  if (measure.variance) {
    metric.exact = square_root(*measure.variance);
  }
  const std::optional<double> variance = sample.variance();
  if (!variance) {
    return metric;
  }
  const double observed = std::sqrt(*variance);
  metric.observed = observed;
  if (sample.dependence) {
    return metric;
  }
  if (!measure.mean || !measure.variance || measure.distribution.point_masses.empty()) {
    if (sample.tail && std::isfinite(sample.tail->ceiling.value)) {
      add_deviation_interval(metric, sample, *sample.tail, confidence);
    }
    return metric;
  }
  // The squared distance from the exact mean is a measure like any other, and its mean is the variance.
  const auto n = static_cast<double>(sample.rounds);
  const double exact_variance = measure.variance->value;
  Distribution squares;
  double variance_of_squares = 0;
  for (const auto& [value, probability] : measure.distribution.point_masses) {
    const double square = std::pow(value - measure.mean->value, 2);
    squares.point_masses.push_back({.value = square, .probability = probability});
    variance_of_squares += probability * std::pow(square - exact_variance, 2);
  }
  const double centre = (*variance * (n - 1) / n) + std::pow(sample.mean() - measure.mean->value, 2);
  const double half = (SumDistribution(squares, sample.rounds).half_width(confidence) / n) + (1e-12 * centre);
  const double error_of_variance =
      std::sqrt((variance_of_squares + (2 * exact_variance * exact_variance / (n - 1))) / n);
  metric.standard_error = exact_variance > 0 ? error_of_variance / (2 * std::sqrt(exact_variance)) : 0;
  metric.interval = {.low = std::min(observed, std::sqrt(std::max(0.0, centre - half))),
                     .high = std::max(observed, std::sqrt(centre + half))};
  return metric;
}

Check check_mean_at_most(const Measure& measure, const Sample& sample, const Exact& most, double level) {
  if (sample.dependence) {
    return check_dependent_mean(measure, sample, level,
                                [&](const Sample& like) { return check_mean_at_most(measure, like, most, level); });
  }
  Sample unbounded = sample;
  if (unbounded.tail) {
    unbounded.tail->ceiling = {.value = HUGE_VAL, .is_assumed = true};
  }
  return check_without_distribution({.name = measure.name, .style = measure.style}, unbounded, most, level);
}

namespace {

Check test_mean(const Measure& measure, const Sample& sample, double level) {
  Check check{.name = measure.name, .method = "none"};
  const Distribution distribution = distribution_of(measure);
  if (!measure.mean) {
    check.detail = "its exact value is not known";
    return check;
  }
  if (sample.dependence) {
    return check_dependent_mean(measure, sample, level,
                                [&](const Sample& like) { return check_mean(measure, like, level); });
  }
  if (const auto moved = from_floor(measure, sample)) {
    return check_mean(moved->first, moved->second, level);
  }
  if (distribution.point_masses.empty()) {
    return check_without_distribution(measure, sample, *measure.mean, level);
  }
  if (sample.rounds == 0 || cannot_fail(distribution, sample.rounds, level)) {
    check.detail = "too few rounds for any result to fail";
    return check;
  }
  const auto n = static_cast<double>(sample.rounds);
  const double excess = excess_of(sample, *measure.mean);
  const SumDistribution sums(distribution, sample.rounds);
  double p_value = 1;
  if (measure.is_event) {
    const CountTails tails = count_tails(sample.sum.get_num().get_ui(), sample.rounds, *measure.mean);
    check.method = tails.method;
    p_value = tails.p_value();
  } else if (const double max_variance = measure.variance ? measure.variance->value + measure.variance->error_bound : 0;
             sums.method() == SumDistribution::Method::constant && max_variance > 0) {
    // All other values were too rare for the distribution to list, but they still move the mean.
    check.method = "Chebyshev bound";
    p_value = excess == 0 ? 1 : std::min(1.0, n * max_variance / excess / excess);
  } else {
    check.method = sums.method_name();
    p_value = sums.p_value(excess);
  }
  check.p_value = p_value;
  if (const double variance = variance_of(measure).value_or(0); variance > 0) {
    check.statistic = excess / std::sqrt(n * variance);
  }
  // An event may be so rare, or so sure, that one exception fails the check.
  const double rarity = measure.is_event ? std::min(measure.mean->value, complement(*measure.mean).value) : 0;
  const double detectable = rarity > 0 && n * rarity <= level / 2
                                ? -std::expm1(std::log(1 - detection_power) / n) - rarity
                                : detectable_excess_of_sum(distribution, sums, n, level) / n;
  check.detectable_error = detectable;
  check.detail = describe_result(measure, p_value <= level, excess / n, detectable);
  return check;
}

}  // namespace

Check check_mean(const Measure& measure, const Sample& sample, double level) {
  Check check =
      asking(measure.name, "Is it as near its exact value as chance allows?", test_mean(measure, sample, level));
  check.label = measure.label;
  return check;
}

Sample win_sample(const Measure& measure, const Tally& tally, Ceiling ceiling) {
  const double unit = to_double(measure.unit);
  SampleTail tail{.ceiling = {.value = ceiling.value * unit, .is_assumed = ceiling.is_assumed}};
  // The higher powers add up to the most if all of the sum of squares comes from wins as large as the largest.
  if (const auto largest = static_cast<double>(tally.largest.win); largest > 0) {
    tail.sizes = {
        {.size = largest * unit, .count = to_integer(tally.sums.at(win_square_sum)).get_d() / (largest * largest)}};
  }
  Sample sample = sample_of(measure, tally);
  sample.tail = tail;
  return sample;
}

}  // namespace longrun
