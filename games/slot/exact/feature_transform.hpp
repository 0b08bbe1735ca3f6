#pragma once

#include <functional>
#include <vector>

#include "analysis/exact/fourier.hpp"
#include "games/slot/exact/feature_wins.hpp"
#include "games/slot/exact/spin_distribution.hpp"

namespace longrun::slot {

struct SpinChance {
  std::uint64_t credits = 0;
  std::uint32_t award = 0;
  double probability = 0;
};

std::vector<SpinChance> chances_of(const SpinDistribution& distribution);

/// The transform of the chances that have this award, each damped by exp(-decay * steps).
Spectrum spectrum_of(const std::vector<SpinChance>& chances, std::uint32_t award, const TransformGrid& grid,
                     double decay);

/// Chooses the damping, and turns back what `solve` makes of the damped spectra. That raises `residual` to the largest
/// error that it leaves in an equation. An error in one spin's spectrum is repeated `mean_spins` times in a round.
FeatureMasses masses_by_transform(const TransformGrid& grid, double mean_spins,
                                  const std::function<Spectrum(double decay, double& residual)>& solve);

/// Solves the branching equation of classic free spins at each frequency of a Fourier transform.
FeatureMasses transform_feature(const SpinDistribution& triggers, const SpinDistribution& free,
                                const TransformGrid& grid);

}  // namespace longrun::slot
