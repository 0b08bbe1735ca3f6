#pragma once

#include <cstdint>

#include "longrun/analysis/model.hpp"

namespace longrun {

/// Whether the return's interval comes from the sample, so that only the run can tell when it is narrow enough.
bool needs_run_for_precision(const Model& model);

struct PrecisionReached {
  /// Both ends of the return's interval are within the precision of the observed value, or it still has no interval
  /// after very many rounds.
  bool is_over = false;
  /// About how many rounds it will take in all.
  std::uint64_t likely_rounds = 0;
};

/// Throws InputError once it is clear that no run is long enough.
PrecisionReached precision_reached(const Model& model, const Tally& tally, double precision, double confidence);

/// The rounds that give ± `precision` by the normal curve. Throws InputError if no run is that long.
std::uint64_t rounds_for_variance(double variance, double precision, double confidence);

}  // namespace longrun
