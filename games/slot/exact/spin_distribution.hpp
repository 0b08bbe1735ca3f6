#pragma once

#include <optional>
#include <stop_token>
#include <vector>

#include "games/slot/play/line_automaton.hpp"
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

/// Nothing if the sweep would take more than some seconds, the patterns are too tangled, or `stop` turns true.
std::optional<SpinDistribution> solve_spin(const ClassicSpin& mode, const std::stop_token& stop = {});

}  // namespace longrun::slot
