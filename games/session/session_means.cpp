#include "games/session/session_means.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "analysis/exact/exact_arithmetic.hpp"
#include "analysis/stats/distributions.hpp"
#include "games/session/session_tally.hpp"

namespace longrun {
namespace {

// A session that has not come up is taken to go at most this many times as far as the furthest that has.
constexpr double unseen_over_seen = 3;
// Lengths with a heavy tail need more, as the tests of coverage show.
constexpr double unseen_over_seen_in_heavy_tail = 10;

SessionMean session_mean(const char* name, const char* label, std::size_t sum, const Fraction& unit,
                         const std::optional<ChainTotal>& total, const Tally& tally) {
  Measure measure{.name = name, .label = label, .sum = sum, .square_sum = sum + 1, .unit = unit};
  if (total) {
    const double square_unit = to_double(unit * unit);
    const double variance = std::max(0.0, total->mean_square - (total->mean.value * total->mean.value));
    measure.mean = total->mean * Exact(unit);
    measure.variance = Exact::numeric(variance * square_unit);
    // The margin covers the solver's error in the mean square.
    measure.variance_bound = ((variance + (1e-5 * total->mean_square)) * square_unit) + 1e-12;
  }
  return {.measure = measure, .sample = sample_of(measure, tally)};
}

void add_final_distribution(Measure& measure, const SessionDistribution& distribution) {
  const SessionReach& reach = distribution.reach;
  const std::optional<Exact> mean = distribution.is_solved() && reach.least == reach.most
                                        ? Exact(Fraction(reach.least))
                                        : mean_over_ends(distribution, &SessionEnd::bankroll);
  if (!mean || distribution.endless > 0) {
    return;
  }
  const double unit = to_double(measure.unit);
  std::map<Money, double> chances;
  Money step = 0;
  double variance = 0;
  for (const SessionEnd& end : distribution.ends) {
    chances[end.bankroll] += end.probability.value;
    step = std::gcd(step, end.bankroll - distribution.ends.front().bankroll);
    variance += end.probability.value * std::pow(static_cast<double>(end.bankroll) - mean->value, 2);
  }
  measure.mean = measure.unit == 1 ? *mean : *mean * Exact(measure.unit);
  measure.variance = Exact::numeric(variance * unit * unit);
  measure.variance_bound.reset();
  measure.distribution.step = static_cast<double>(step) * unit;
  for (const auto& [bankroll, chance] : chances) {
    measure.distribution.point_masses.push_back({.value = static_cast<double>(bankroll) * unit, .probability = chance});
  }
}

// The histogram counts a mean's values less `origin`, and the range is in the histogram's terms.
void assume_range(SessionMean& mean, const Tally& tally, const Histogram& histogram, double origin, Interval range) {
  const double unit = to_double(mean.measure.unit);
  mean.assumed_range = {.low = (origin + range.low) * unit, .high = (origin + range.high) * unit};
  std::uint64_t passed = 0;
  for (std::size_t place = histogram.place_of(std::llround(range.low)); passed < tally.rounds; ++place) {
    passed += tally.counts[place];
    mean.cube_sum +=
        static_cast<double>(tally.counts[place]) * std::pow((histogram.bin_at(place).high - range.low) * unit, 3);
  }
}

// If the largest value stands this many deviations above the mean, the tail is so heavy that the values that were not
// seen may outweigh all that were. That of an exponential tail stands at only about the logarithm of the count.
bool has_heavy_tail(const Sample& sample, double largest) {
  // The margin allows for the width of the largest value's bin.
  return (0.998 * largest) - sample.mean() >
         std::cbrt(static_cast<double>(sample.rounds)) * std::sqrt(sample.variance().value_or(HUGE_VAL));
}

// The total wagered has no histogram, so its largest value is taken to be that of an exponential tail, or
// `least_high` if the falls and the lengths call for more.
void assume_wagered_range(SessionMean& wagered, double least_high) {
  const Sample& sample = wagered.sample;
  const double largest =
      sample.mean() + (std::sqrt(sample.variance().value_or(0)) * std::log(static_cast<double>(sample.rounds)));
  wagered.assumed_range = {.high = std::max(unseen_over_seen * largest, least_high)};
  wagered.cube_sum = wagered.assumed_range.high * to_double(sample.square_sum.value_or(0));
}

}  // namespace

std::optional<Exact> mean_over_ends(const SessionDistribution& distribution,
                                    const std::function<Money(const SessionEnd&)>& value) {
  if (!distribution.is_solved()) {
    return std::nullopt;
  }
  Exact total = Fraction(0);
  double largest = 0;
  for (const SessionEnd& end : distribution.ends) {
    if (const Money term = value(end); term != 0) {
      const auto size = static_cast<double>(term);
      total = total + (end.probability * (end.probability.fraction ? Exact(Fraction(term)) : Exact::numeric(size)));
      largest = std::max(largest, std::abs(size));
    }
  }
  // Stepping a chain drops its least likely states, so an end that was never found is not impossible.
  return distribution.error_bound > 0 ? total + Exact::numeric(0, distribution.error_bound * std::max(largest, 1.0))
                                      : total;
}

Metric SessionMean::estimate(double confidence) const {
  Metric metric = estimate_mean(measure, sample, confidence);
  if (!metric.observed || !measure.distribution.point_masses.empty()) {
    return metric;
  }
  const auto n = static_cast<double>(sample.rounds);
  const double observed = *metric.observed;
  metric.interval.reset();
  if (!needs_assumed_range()) {
    // The exact variance covers a sample that lacks a rare ending, and the sample's own covers one that has too many.
    const double variance = std::max(measure.variance.value_or(Exact()).value, sample.variance().value_or(0));
    // The solver's rounding leaves this much variance in what never varies, such as the length of a short session.
    // Rare other values are a whole step away, so they move the mean by no more than they add to the variance.
    const bool is_noise = sample.variance() == 0.0 && variance < std::min(1e-11 * observed * observed, 1 / n);
    const double half = (is_noise ? variance : confidence_z(confidence) * std::sqrt(variance / n)) +
                        measure.mean.value_or(Exact()).error_bound;
    metric.standard_error = is_noise ? 0 : metric.standard_error;
    metric.interval = {.low = std::max(0.0, observed - half), .high = observed + half};
  } else if (const auto [least, most] = assumed_range; sample.rounds >= min_sessions_for_interval) {
    const Moments moments{.count = n,
                          .sum = std::max(0.0, observed - least) * n,
                          .spread = sample.variance().value_or(0) * (n - 1),
                          .cube_sum = cube_sum};
    const auto [low, high] = heavy_tail_interval(moments, most - least, confidence);
    metric.interval = {.low = std::min(observed, least + low), .high = std::max(observed, least + high)};
  }
  return metric;
}

SessionMeans::SessionMeans(const Tally& tally, const SessionDistribution& distribution, Money starting_bankroll,
                           Money money_parts, std::optional<std::uint64_t> most_rounds)
    : start(ratio(starting_bankroll, money_parts)),
      final_bankroll(session_mean("final_bankroll", "Mean final bankroll", session_tally::final_sum,
                                  ratio(1, money_parts), distribution.final_bankroll, tally)),
      rounds(session_mean("rounds_played", "Mean rounds played", session_tally::rounds_sum, 1, distribution.rounds,
                          tally)),
      drawdown(
          session_mean("drawdown", "Mean drawdown", session_tally::drawdown_sum, ratio(1, money_parts), {}, tally)),
      wagered(session_mean("total_wagered", "Mean total wagered", session_tally::wagered_sum, ratio(1, money_parts),
                           distribution.wagered, tally)),
      final_times_wagered(
          ratio(to_integer(tally.sums[session_tally::final_times_wagered_sum]), Integer(money_parts) * money_parts)) {
  add_final_distribution(final_bankroll.measure, distribution);
  if (tally.rounds == 0) {
    return;
  }
  const auto largest = [&](const Histogram& histogram) {
    return histogram.bin_of_rank(tally.counts, tally.rounds).high;
  };
  const auto origin = static_cast<double>(starting_bankroll);
  const auto parts = static_cast<double>(money_parts);
  const double fall = largest(session_tally::drawdowns);
  const double swing = unseen_over_seen * std::max(fall, largest(session_tally::final_bankrolls));
  const double max_fall = std::max(unseen_over_seen * fall, has_heavy_tail(drawdown.sample, fall / parts) ? origin : 0);
  assume_range(final_bankroll, tally, session_tally::final_bankrolls, origin,
               {.low = -std::min(origin, std::max(swing, max_fall)), .high = swing});
  const double longest = largest(session_tally::lengths);
  const double unseen = has_heavy_tail(rounds.sample, longest) ? unseen_over_seen_in_heavy_tail : unseen_over_seen;
  const double max_length = std::min(longest * unseen, static_cast<double>(most_rounds.value_or(UINT64_MAX)));
  assume_range(rounds, tally, session_tally::lengths, 0, {.high = max_length});
  assume_range(drawdown, tally, session_tally::drawdowns, 0, {.high = max_fall});
  const double mean_stake = wagered.sample.mean() / std::max(1.0, rounds.sample.mean());
  assume_wagered_range(wagered, std::max(2 * max_fall / parts, max_length * mean_stake));
}

Metric SessionMeans::loss_per_unit_wagered(double confidence) const {
  Metric metric{.name = "loss_per_unit_wagered", .label = "Loss per unit wagered", .style = Style::percent};
  const std::optional<Exact>& mean_final = final_bankroll.measure.mean;
  const std::optional<Exact>& stakes = wagered.measure.mean;
  if (mean_final && stakes && stakes->value > 2 * stakes->error_bound) {
    const Exact inverse =
        stakes->fraction ? Exact(1 / *stakes->fraction)
                         : Exact::numeric(1 / stakes->value, 2 * stakes->error_bound / (stakes->value * stakes->value));
    metric.exact = (Exact(start) - *mean_final) * inverse;
  }
  const Fraction& staked = wagered.sample.sum;
  if (staked == 0) {
    return metric;
  }
  const Fraction sessions = to_integer(wagered.sample.rounds);
  const Fraction& finals = final_bankroll.sample.sum;
  const Fraction share = (sessions * start - finals) / staked;
  metric.observed = to_double(share);

  // Each of the two means has half the risk, so the ratio's interval holds however they are related.
  const Metric ends = final_bankroll.estimate((1 + confidence) / 2);
  const Metric stake = wagered.estimate((1 + confidence) / 2);
  if (ends.interval && stake.interval && stake.interval->low > 0) {
    const double least_loss = to_double(start) - ends.interval->high;
    const double most_loss = to_double(start) - ends.interval->low;
    metric.interval = {.low = std::min(least_loss / stake.interval->low, least_loss / stake.interval->high),
                       .high = std::max(most_loss / stake.interval->low, most_loss / stake.interval->high)};
  }
  if (sessions > 1) {
    // This is the delta method's error, or the least that the errors of the two means allow, if that is more.
    const Fraction loss_squares =
        sessions * start * start - 2 * start * finals + final_bankroll.sample.square_sum.value_or(0);
    const Fraction residual_squares = loss_squares - 2 * share * (start * staked - final_times_wagered) +
                                      share * share * wagered.sample.square_sum.value_or(0);
    const double least_error =
        ends.standard_error.value_or(0) - (std::abs(to_double(share)) * stake.standard_error.value_or(0));
    metric.standard_error = std::max(std::sqrt(to_double(residual_squares / sessions / (sessions - 1))), least_error) /
                            wagered.sample.mean();
  }
  return metric;
}

double allowance_for_unseen(const Metric& metric, const Sample& sample, double confidence) {
  if (!metric.interval) {
    return HUGE_VAL;
  }
  const double reach = std::max(metric.interval->high - sample.mean(), sample.mean() - metric.interval->low);
  const double error = std::sqrt(sample.variance().value_or(0) / static_cast<double>(sample.rounds));
  return std::max(0.0, reach - (confidence_z(confidence) * error));
}

}  // namespace longrun
