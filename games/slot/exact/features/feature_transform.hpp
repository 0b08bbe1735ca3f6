#pragma once

// The distribution of a feature's win is found from its Fourier transform.

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "analysis/exact/fourier.hpp"
#include "longrun/analysis/exact.hpp"

namespace longrun::slot {

/// The sums of p, p x and p x^2 over some of the wins x.
using Moments = std::array<Exact, 3>;

/// The chance of reaching a feature and winning 0, `step`, 2 `step`... credits in all.
struct FeatureMasses {
  std::uint64_t step = 1;
  /// Either whole numbers over `denominator`...
  std::vector<Integer> weights;
  Integer denominator;
  /// ...or numbers whose errors add up to at most `error_bound`.
  std::vector<double> probabilities;
  double error_bound = 0;
};

struct TransformGrid {
  std::uint64_t step = 1;
  /// The masses wanted, and the power of two, no smaller, that the transform wraps round at.
  std::size_t count = 0;
  std::size_t size = 0;
  /// A bound on the chance of a win of `size` steps or more.
  double mass_beyond = 0;
};

/// No transform is larger than this.
inline constexpr std::size_t max_transform_size = std::size_t{1} << 22U;

struct SpinChance {
  std::uint64_t credits = 0;
  double probability = 0;
};

/// The transform of the chances, each damped by exp(-decay * steps).
Spectrum spectrum_of(const std::vector<SpinChance>& chances, const TransformGrid& grid, double decay);

/// Chooses the damping, and turns back what `solve` makes of the damped spectra. That raises `residual` to the largest
/// error that it leaves in an equation. An error in one spin's spectrum is repeated `mean_spins` times in a round.
FeatureMasses masses_by_transform(const TransformGrid& grid, double mean_spins,
                                  const std::function<Spectrum(double decay, double& residual)>& solve);

}  // namespace longrun::slot
