#pragma once

// From a tally to the estimate and the check of one measure.

#include "analysis/stats/heavy_tail.hpp"
#include "longrun/analysis/model.hpp"
#include "longrun/engine/tally.hpp"

namespace longrun {

/// How far above its floor the values of a measure were, and can be.
struct SampleTail {
  /// `count` values were at most `size`, and not much less.
  struct Bin {
    double size = 0;
    double count = 0;
  };

  Ceiling ceiling;
  std::vector<Bin> sizes;
  /// No value is less.
  Fraction floor{};

  /// It is no less than the sum of the values to this power.
  [[nodiscard]] double power_sum(int power) const;
};

/// What the cycles say of a measure whose rounds depend on each other.
struct CycleSpread {
  /// What each round adds to the variance of the total.
  double variance = 0;
  /// How many cycles of one length would tell as much.
  double cycles = 0;
};

/// A measure's totals over the rounds played.
struct Sample {
  std::uint64_t rounds = 0;
  Fraction sum;
  std::optional<Fraction> square_sum;
  /// It stands in for the exact distribution where that is not known, and needs `square_sum`.
  std::optional<SampleTail> tail;
  /// Absent if the rounds are independent.
  std::optional<CycleSpread> dependence{};

  [[nodiscard]] double mean() const;
  [[nodiscard]] std::optional<double> variance() const;
};

Sample sample_of(const Measure& measure, const Tally& tally);

/// The metric with its exact value alone.
Metric exact_metric(const Measure& measure);

/// The observed mean with its error and interval. These come from the exact distribution, as far as it is known.
Metric estimate_mean(const Measure& measure, const Sample& sample, double confidence);

/// The standard deviation of one round.
Metric estimate_deviation(const Measure& measure, const Sample& sample, double confidence);

/// Tests that the true mean is no more than `most`. The sample must have a tail.
Check check_mean_at_most(const Measure& measure, const Sample& sample, const Exact& most, double level);

/// Tests the sample against the exact mean. Its p-value is to be judged at about `level`.
Check check_mean(const Measure& measure, const Sample& sample, double level);

/// The sample of a round's win, with its tail, for a tally that has only the wins' sum, their squares and the largest.
/// The ceiling is in the unit of `Round::win`.
Sample win_sample(const Measure& measure, const Tally& tally, Ceiling ceiling);

}  // namespace longrun
