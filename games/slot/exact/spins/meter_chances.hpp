#pragma once

// In the long run, a carried meter is a trigger whose award comes with a chance that depends on the spin's count.

#include <optional>
#include <vector>

#include "games/slot/exact/common/chances.hpp"
#include "games/slot/exact/common/spin_outcome.hpp"

namespace longrun::slot {

struct MeterChances {
  /// From the outcomes of a spin that only counts. Nothing if it never does, or if the fractions are too long.
  static std::optional<MeterChances> of(const Chances<SpinOutcome>& counted, std::uint32_t at);

  /// Such outcomes, with the meter's award in place of their counts.
  [[nodiscard]] Chances<SpinOutcome> outcomes(const Chances<SpinOutcome>& counted, const AwardSize& award) const;

  /// The chance of each count on a spin, from 0.
  std::vector<Fraction> counts;
  /// Over `scale`, entry n is the mean number of rounds that the meter takes to rise by n or more. The last is a
  /// fill's.
  std::vector<Integer> rounds_to_rise;
  Integer scale;
};

}  // namespace longrun::slot
