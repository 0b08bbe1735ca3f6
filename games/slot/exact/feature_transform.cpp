#include "games/slot/exact/feature_transform.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace longrun::slot {
namespace {

using Complex = std::complex<double>;

constexpr double unit_roundoff = 1.2e-16;
constexpr double residual_wanted = 4 * unit_roundoff;

struct AwardSpectrum {
  std::uint32_t award = 0;
  Spectrum spectrum;
};

Complex raised(Complex base, std::uint32_t exponent) {
  Complex result = 1;
  for (; exponent > 0; exponent /= 2) {
    result = exponent % 2 == 1 ? result * base : result;
    base *= base;
  }
  return result;
}

std::set<std::uint32_t> awards_of(const std::vector<SpinChance>& chances) {
  std::set<std::uint32_t> awards;
  std::ranges::transform(chances, std::inserter(awards, awards.end()), &SpinChance::award);
  return awards;
}

// The equation is a contraction on the unit disc. Newton's step is taken whenever it stays there.
Complex solve_branching(const std::vector<AwardSpectrum>& terms, std::size_t frequency, double& largest_residual) {
  constexpr int max_iterations = 60;
  Complex t = 0;
  for (int iteration = 1;; ++iteration) {
    Complex value = 0;
    Complex slope = 0;
    for (const auto& [award, spectrum] : terms) {
      const Complex lower_power = award == 0 ? 0 : spectrum[frequency] * raised(t, award - 1);
      value += award == 0 ? spectrum[frequency] : lower_power * t;
      slope += static_cast<double>(award) * lower_power;
    }
    if (std::norm(value - t) <= residual_wanted * residual_wanted || iteration == max_iterations) {
      largest_residual = std::max(largest_residual, std::sqrt(std::norm(value - t)));
      return value;
    }
    const Complex newton = t + ((value - t) * std::conj(1.0 - slope) / std::norm(1.0 - slope));
    t = std::norm(newton) <= 1 + 1e-12 ? newton : value;
  }
}

double mean_of_awards(const std::vector<SpinChance>& chances) {
  double mean = 0;
  for (const SpinChance& chance : chances) {
    mean += chance.award * chance.probability;
  }
  return mean;
}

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

std::vector<SpinChance> chances_of(const SpinDistribution& distribution) {
  std::vector<SpinChance> chances;
  const double cycle = distribution.cycle.get_d();
  chances.reserve(distribution.results.size());
  for (const WeightedResult& result : distribution.results) {
    chances.push_back({.credits = result.credits, .award = result.award, .probability = result.weight.get_d() / cycle});
  }
  return chances;
}

// Wins past the masses wanted are dropped, since no round that has one can be among them.
Spectrum spectrum_of(const std::vector<SpinChance>& chances, std::uint32_t award, const TransformGrid& grid,
                     double decay) {
  std::vector<double> masses(grid.size);
  const auto add = [&](std::size_t index, double mass) {
    if (index < grid.count) {
      masses[index] += mass * std::exp(-decay * static_cast<double>(index));
    }
  };
  for (const SpinChance& chance : chances) {
    if (chance.award == award) {
      const double upper_share = static_cast<double>(chance.credits % grid.step) / static_cast<double>(grid.step);
      add(chance.credits / grid.step, chance.probability * (1 - upper_share));
      add((chance.credits / grid.step) + 1, chance.probability * upper_share);
    }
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

FeatureMasses transform_feature(const SpinDistribution& triggers, const SpinDistribution& free,
                                const TransformGrid& grid) {
  const std::vector<SpinChance> paid_chances = chances_of(triggers);
  const std::vector<SpinChance> free_chances = chances_of(free);
  const double mean_spins = mean_of_awards(paid_chances) / (1 - mean_of_awards(free_chances));
  return masses_by_transform(grid, mean_spins, [&](double decay, double& residual) {
    std::vector<AwardSpectrum> terms;
    for (const std::uint32_t award : awards_of(free_chances)) {
      terms.push_back({.award = award, .spectrum = spectrum_of(free_chances, award, grid, decay)});
    }
    Spectrum one_spin((grid.size / 2) + 1);
    for (std::size_t frequency = 0; frequency < one_spin.size(); ++frequency) {
      one_spin[frequency] = solve_branching(terms, frequency, residual);
    }
    terms.clear();

    Spectrum whole(one_spin.size());
    for (const std::uint32_t award : awards_of(paid_chances)) {
      const Spectrum trigger = spectrum_of(paid_chances, award, grid, decay);
      for (std::size_t frequency = 0; frequency < whole.size(); ++frequency) {
        whole[frequency] += trigger[frequency] * raised(one_spin[frequency], award);
      }
    }
    return whole;
  });
}

}  // namespace longrun::slot
