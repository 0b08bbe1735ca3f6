#pragma once

#include <optional>
#include <vector>

#include "games/slot/exact/reel_stepper.hpp"
#include "longrun/analysis/exact.hpp"

namespace longrun::slot {

struct WeightedResult {
  std::uint64_t credits = 0;
  std::uint32_t award = 0;
  Integer weight;
};

/// The joint distribution of one spin's win and the free spins that it awards.
struct SpinDistribution {
  /// In rising order of credits. Their weights add up to the cycle.
  std::vector<WeightedResult> results;
  Integer cycle;

  /// The mean of `value(result)`, which is a whole number.
  template <class Value>
  [[nodiscard]] Fraction mean_of(Value value) const {
    Integer total;
    for (const WeightedResult& result : results) {
      total += result.weight * value(result);
    }
    return ratio(total, cycle);
  }
};

/// Goes reel by reel, merging the windows so far that leave the same wins open. Nothing if that would take more than
/// some seconds or about 400 MB; the limit counts steps, so it is the same on every machine.
std::optional<SpinDistribution> solve_spin(const ClassicMode& mode, const ReelStepper& stepper);

}  // namespace longrun::slot
