#pragma once

#include "games/slot/exact/feature_wins.hpp"
#include "games/slot/exact/spin_distribution.hpp"

namespace longrun::slot {

Integer power(const Integer& base, std::uint32_t exponent);

/// The first `count` masses of free spins that do not retrigger, in whole numbers. Nothing if those would be huge.
std::optional<FeatureMasses> feature_fractions(const SpinDistribution& triggers, const SpinDistribution& free,
                                               std::uint64_t step, std::size_t count);

}  // namespace longrun::slot
