#pragma once

#include "analysis/stats/dependence.hpp"
#include "analysis/stats/measures.hpp"

namespace longrun {

/// Reads a tally that holds more than its model's measures can say, for a game whose exact values may be missing.
class TallyReader {
 public:
  virtual ~TallyReader() = default;

  /// The sample of one of the model's measures, with its tail.
  [[nodiscard]] virtual Sample sample(const Measure& measure, const Tally& tally) const = 0;

  /// Completes a report that has the measures' metrics and unjudged checks. `expected` has the exact values, and a
  /// further check will be judged at about `level`.
  virtual void complete(Report& report, const Model& expected, const Tally& tally, double level,
                        double confidence) const = 0;

  /// Whether a claim may fail on an assumed ceiling. A script, or multipliers that build up, can win far above it.
  [[nodiscard]] virtual bool trusts_assumed_ceiling() const { return false; }
};

/// By the model's reader, if it has one, and with what its cycles say.
inline Sample sample_of(const Model& model, const Measure& measure, const Tally& tally) {
  Sample sample = model.reader ? model.reader->sample(measure, tally) : sample_of(measure, tally);
  sample.dependence = dependence_of(measure, tally);
  return sample;
}

}  // namespace longrun
