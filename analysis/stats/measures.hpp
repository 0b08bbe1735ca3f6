#pragma once

// From a tally to the estimate and the check of one measure.

#include "longrun/analysis/model.hpp"
#include "longrun/engine/tally.hpp"

namespace longrun {

/// A measure's totals over the rounds played.
struct Sample {
  std::uint64_t rounds = 0;
  Fraction sum;
  std::optional<Fraction> square_sum;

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

/// Tests the sample against the exact mean. Its p-value is to be judged at about `level`.
Check check_mean(const Measure& measure, const Sample& sample, double level);

}  // namespace longrun
