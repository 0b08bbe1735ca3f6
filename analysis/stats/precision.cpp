#include "analysis/stats/precision.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/stats/distributions.hpp"
#include "analysis/stats/tally_reader.hpp"
#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

// A feature that can never be won would otherwise keep a run waiting for ever.
constexpr std::uint64_t max_rounds_without_interval = std::uint64_t{1} << 30U;

}  // namespace

bool needs_run_for_precision(const Model& model) {
  return model.carries() || (model.reader && model.measures.front().distribution.point_masses.empty());
}

PrecisionReached precision_reached(const Model& model, const Tally& tally, double precision, double confidence) {
  const Measure& measure = model.measures.front();
  const Sample sample = sample_of(model, measure, tally);
  const Metric rtp = estimate_mean(measure, sample, confidence);
  const std::uint64_t by_variance = rounds_for_variance(
      sample.variance().value_or(0) * design_effect(measure, sample).value_or(1), precision, confidence);
  if (!rtp.interval || !rtp.observed) {
    return {.is_over = tally.rounds >= max_rounds_without_interval, .likely_rounds = by_variance};
  }
  const double margin = std::max(rtp.interval->high - *rtp.observed, *rtp.observed - rtp.interval->low);
  // No part of the margin shrinks faster than the rounds grow.
  const double at_least =
      std::min(static_cast<double>(tally.rounds) * margin / precision, static_cast<double>(max_rounds));
  return {.is_over = margin <= precision, .likely_rounds = std::max(by_variance, static_cast<std::uint64_t>(at_least))};
}

std::uint64_t rounds_for_variance(double variance, double precision, double confidence) {
  const double rounds = std::ceil(variance * std::pow(confidence_z(confidence) / precision, 2));
  if (!(rounds <= static_cast<double>(max_rounds))) {
    throw InputError(fmt::format("that precision takes {:.2g} rounds, and a run has at most {}; ask for less", rounds,
                                 with_commas(max_rounds)));
  }
  return std::max<std::uint64_t>(1, static_cast<std::uint64_t>(rounds));
}

}  // namespace longrun
