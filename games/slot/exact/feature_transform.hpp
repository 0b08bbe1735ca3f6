#pragma once

#include "games/slot/exact/feature_distribution.hpp"

namespace longrun::slot {

struct SpinChance {
  std::uint64_t credits = 0;
  std::uint32_t award = 0;
  double probability = 0;
};

std::vector<SpinChance> chances_of(const SpinDistribution& distribution);

struct TransformGrid {
  std::uint64_t step = 1;
  /// The masses wanted, and the power of two, no smaller, that the transform wraps round at.
  std::size_t count = 0;
  std::size_t size = 0;
  /// A bound on the chance of a win of `size` steps or more.
  double mass_beyond = 0;
};

/// Solves the branching equation at each frequency of a Fourier transform.
FeatureMasses transform_feature(const SpinDistribution& triggers, const SpinDistribution& free,
                                const TransformGrid& grid);

}  // namespace longrun::slot
