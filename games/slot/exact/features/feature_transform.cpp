#include "games/slot/exact/features/feature_transform.hpp"

#include <algorithm>
#include <cmath>

namespace longrun::slot {
namespace {

constexpr double unit_roundoff = 1.2e-16;

// Damping the masses by exp(-decay * index) shrinks what wraps round, but undoing it magnifies the rounding error.
double error_with(double decay, double rounding, const TransformGrid& grid) {
  const auto count = static_cast<double>(grid.count);
  return (grid.mass_beyond * std::exp(-decay * static_cast<double>(grid.size))) +
         (rounding * std::sqrt(count) * std::exp(decay * count));
}

double best_decay(double rounding, const TransformGrid& grid) {
  constexpr int strongest_damping = 30;
  double best = 0;
  for (int damping = 1; damping <= strongest_damping; ++damping) {
    const double decay = damping / static_cast<double>(grid.size);
    best = error_with(decay, rounding, grid) < error_with(best, rounding, grid) ? decay : best;
  }
  return best;
}

}  // namespace

// Wins past the masses wanted are dropped, since no round that has one can be among them.
Spectrum spectrum_of(const std::vector<SpinChance>& chances, const TransformGrid& grid, double decay) {
  std::vector<double> masses(grid.size);
  const auto add = [&](std::size_t index, double mass) {
    if (index < grid.count) {
      masses[index] += mass * std::exp(-decay * static_cast<double>(index));
    }
  };
  for (const SpinChance& chance : chances) {
    const double upper_share = static_cast<double>(chance.credits % grid.step) / static_cast<double>(grid.step);
    add(chance.credits / grid.step, chance.probability * (1 - upper_share));
    add((chance.credits / grid.step) + 1, chance.probability * upper_share);
  }
  return to_spectrum(masses);
}

FeatureMasses masses_by_transform(const TransformGrid& grid, double mean_spins,
                                  const std::function<Spectrum(double decay, double& residual)>& solve) {
  // A transform's relative error in the 2-norm is under 7 roundoffs a stage, and three are made in a row.
  const double transform_error = 3 * 7 * unit_roundoff * (std::log2(static_cast<double>(grid.size)) + 1);
  const double decay = best_decay(mean_spins * transform_error, grid);

  double residual = 0;
  const Spectrum whole = solve(decay, residual);
  FeatureMasses masses{.step = grid.step,
                       .probabilities = from_spectrum(whole),
                       .error_bound = error_with(decay, mean_spins * (transform_error + residual), grid)};
  masses.probabilities.resize(grid.count);
  for (std::size_t index = 0; index < grid.count; ++index) {
    masses.probabilities[index] *= std::exp(decay * static_cast<double>(index));
  }
  return masses;
}

}  // namespace longrun::slot
