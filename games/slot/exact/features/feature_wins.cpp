#include "games/slot/exact/features/feature_wins.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <numeric>

#include "analysis/exact/bisect.hpp"
#include "analysis/exact/fourier.hpp"
#include "games/slot/exact/features/graph_function.hpp"

namespace longrun::slot {
namespace {

// The distribution of a feature's win is found from its Fourier transform.

/// No transform is larger than this.
constexpr std::size_t max_transform_size = std::size_t{1} << 22U;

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

// Wins past the masses wanted are dropped, since no round that has one can be among them.
// The transform of the chances, each damped by exp(-decay * steps).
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

// Chooses the damping, and turns back what `solve` makes of the damped spectra. That raises `residual` to the largest
// error that it leaves in an equation. An error in one spin's spectrum is repeated `mean_spins` times in a round.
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

template <class Value>
double sum_over_wins(const FeatureGraph::Branch& branch, Value value) {
  long double sum = 0;
  for (const SpinChance& win : branch.wins) {
    sum += win.probability * value(static_cast<double>(win.credits));
  }
  return static_cast<double>(sum);
}

template <class Function, class Value>
std::optional<double> real_value(Function&& function, const FeatureGraph& graph, Value value) {
  std::vector<double> by_branch;
  by_branch.reserve(graph.branches.size());
  for (const FeatureGraph::Branch& branch : graph.branches) {
    by_branch.push_back(sum_over_wins(branch, value));
  }
  const std::optional<double> result = std::forward<Function>(function)(by_branch);
  return result && std::isfinite(*result) ? result : std::nullopt;
}

double always_one(double /*credits*/) { return 1; }

double tolerance_of(const FeatureGraph& graph) { return graph.has_cycle ? cycle_tolerance : spin_tolerance; }

// A step's error is repeated in each step of a round, and a second moment's in each pair of them.
Exact with_graph_error(const FeatureGraph& graph, double value, double size, double length) {
  return size == 0 ? Exact(0) : Exact::numeric(value, 4 * tolerance_of(graph) * (1 + length) * size);
}

constexpr std::size_t point_mass_grid = std::size_t{1} << 17U;
constexpr double negligible_tail = 1e-18;

// `largest_part` is the most that one spin or prize wins.
std::vector<TailBound> chernoff_bounds(const FeatureGraph& graph, Credits largest_part) {
  constexpr int rate_count = 100;
  constexpr double rate_ratio = 0.8;
  std::vector<TailBound> bounds(1);
  for (int i = 0; i < rate_count; ++i) {
    const double rate = 100 / static_cast<double>(largest_part) * std::pow(rate_ratio, i);
    const auto exponential = [&](double credits) { return std::exp(rate * credits); };
    if (const std::optional<double> scale = real_value(GraphFunction<double>(graph), graph, exponential)) {
      bounds.push_back({.scale = 1.01 * *scale, .rate = rate});
    }
  }
  return bounds;
}

double tail_at(const TailBound& bound, double credits) { return bound.scale * std::exp(-bound.rate * credits); }

}  // namespace

std::optional<Exact> chance_of_dry_features(const FeatureGraph& graph, double length) {
  if (const std::optional<Fraction> exact = graph.free_spins ? graph.free_spins->chance_of_nothing() : std::nullopt) {
    return *exact;
  }
  const std::optional<double> chance =
      real_value(GraphFunction<double>(graph), graph, [](double credits) { return credits == 0 ? 1 : 0; });
  return chance ? std::optional(with_graph_error(graph, *chance, *chance, length)) : std::nullopt;
}

std::optional<Exact> chance_of_playing(const FeatureGraph& graph, std::size_t feature, double length) {
  const std::optional<double> any = real_value(GraphFunction<double>(graph), graph, always_one);
  const std::optional<double> others = real_value(GraphFunction<double>(graph, feature), graph, always_one);
  return any && others ? std::optional(not_negative(with_graph_error(graph, *any - *others, 2 * *any, length)))
                       : std::nullopt;
}

std::optional<Moments> graph_moments(const FeatureGraph& graph, double length) {
  if (graph.free_spins) {
    return graph.free_spins->moments();
  }
  std::vector<MomentSeries> by_branch;
  by_branch.reserve(graph.branches.size());
  for (const FeatureGraph::Branch& branch : graph.branches) {
    by_branch.push_back({.chance = sum_over_wins(branch, always_one),
                         .first = sum_over_wins(branch, std::identity()),
                         .second = sum_over_wins(branch, [](double credits) { return credits * credits; })});
  }
  const std::optional<MomentSeries> sums = GraphFunction<MomentSeries>(graph)(by_branch);
  if (!sums) {
    return std::nullopt;
  }
  return Moments{with_graph_error(graph, sums->chance, sums->chance, length),
                 with_graph_error(graph, sums->first, sums->first * (1 + length), length),
                 with_graph_error(graph, sums->second, sums->second * (1 + length), length)};
}

std::optional<FeatureWins> FeatureWins::of(FeatureGraph graph, double length, std::uint64_t max_work) {
  // A round takes up to four transforms, which solve the graph at half of their points. They keep all the spectra at
  // once.
  constexpr std::uint64_t steps_for_spectrum = 100;
  constexpr std::size_t max_spectrum_points = std::size_t{1} << 25U;
  constexpr std::size_t least_size = 1024;
  GraphFunction<double> function(graph);
  if (!graph_moments(graph, length) || !chance_of_dry_features(graph, length) ||
      !real_value(function, graph, always_one)) {
    return std::nullopt;
  }
  const std::size_t spectra = graph.branches.size() + 1;
  const std::size_t affordable = is_solved_in_full(graph, max_work)
                                     ? max_transform_size
                                     : max_work / ((steps_for_spectrum * spectra) + (2 * function.products()));
  const std::size_t size = std::bit_floor(std::min({affordable, max_spectrum_points / spectra, max_transform_size}));
  return size < least_size ? std::nullopt : std::optional(FeatureWins(std::move(graph), length, size));
}

FeatureWins::FeatureWins(FeatureGraph graph, double length, std::size_t transform_limit)
    : graph_(std::move(graph)), length_(length), transform_limit_(transform_limit) {
  // An equation that does not settle leaves an error bound so wide that the figure is dropped.
  const Exact any = Exact::numeric(0, std::pow(static_cast<double>(max_round_win), 2));
  moments_ = graph_moments(graph_, length_).value_or(Moments{any, any, any});
  Credits largest_part = 1;
  for (const FeatureGraph::Branch& branch : graph_.branches) {
    for (const SpinChance& win : branch.wins) {
      step_ = std::gcd(step_, win.credits);
      largest_part = std::max(largest_part, win.credits);
    }
  }
  step_ = std::max<std::uint64_t>(step_, 1);
  tail_bounds_ = chernoff_bounds(graph_, largest_part);
  // Doubles hold whole numbers exactly up to 2^53.
  if (const double largest = largest_feature_round(graph_).value_or(HUGE_VAL); largest < 0x1p53) {
    largest_win_ = largest;
  }
}

Exact FeatureWins::chance_of_nothing() const {
  return chance_of_dry_features(graph_, length_).value_or(Exact::numeric(0, 1));
}

FeatureWins FeatureWins::rounded(std::uint64_t step, bool up) const {
  FeatureGraph graph = graph_;
  graph.free_spins.reset();
  for (FeatureGraph::Branch& branch : graph.branches) {
    for (SpinChance& win : branch.wins) {
      win.credits = (win.credits + (up ? step - 1 : 0)) / step * step;
    }
  }
  return {std::move(graph), length_, transform_limit_};
}

FeatureMasses FeatureWins::transform(const TransformGrid& grid) const {
  const double chance = moments_.front().value;
  const double steps = graph_.free_spins ? graph_.free_spins->spins_in_round().get_d() : chance * (1 + length_);
  return masses_by_transform(grid, steps, [&](double decay, double& residual) {
    std::vector<Spectrum> spectra;
    spectra.reserve(graph_.branches.size());
    for (const FeatureGraph::Branch& branch : graph_.branches) {
      spectra.push_back(spectrum_of(branch.wins, grid, decay));
    }
    residual = tolerance_of(graph_);
    GraphFunction<std::complex<double>> function(graph_);
    std::vector<std::complex<double>> by_branch(spectra.size());
    Spectrum whole;
    for (std::size_t frequency = 0; frequency <= grid.size / 2; ++frequency) {
      std::ranges::transform(spectra, by_branch.begin(), [&](const Spectrum& spectrum) { return spectrum[frequency]; });
      std::optional<std::complex<double>> value;
      if (residual < 1) {
        value = graph_.free_spins ? function.of_free_spins(by_branch) : function(by_branch);
      }
      whole.push_back(value.value_or(0));
      residual = value ? residual : 1;
    }
    return whole;
  });
}

TailBound FeatureWins::tail_bound(double credits) const {
  return std::ranges::min(tail_bounds_, {},
                          [&](const TailBound& bound) { return std::log(bound.scale) - (bound.rate * credits); });
}

std::optional<FeatureMasses> FeatureWins::masses_below(std::uint64_t limit) const {
  const Integer reachable = std::min<Integer>(limit, largest_win_.value_or(limit) + 1);
  const std::uint64_t count = (reachable.get_ui() + step_ - 1) / step_;
  if (count > transform_limit_ / 2) {
    return std::nullopt;
  }
  if (std::optional<FeatureMasses> exact = graph_.free_spins ? graph_.free_spins->masses(step_, count) : std::nullopt) {
    return exact;
  }
  const std::size_t size = std::bit_ceil(std::max<std::size_t>(count, 2) * 2);
  const auto wrap = static_cast<double>(size * step_);
  return transform(
      {.step = step_, .count = count, .size = size, .mass_beyond = std::min(1.0, tail_at(tail_bound(wrap), wrap))});
}

std::vector<PointMass> FeatureWins::point_masses() const {
  const auto step = static_cast<double>(step_);
  const double reach =
      first_true(step, [&](double credits) { return tail_at(tail_bound(credits), credits) <= negligible_tail; });
  const double steps = std::ceil(1.1 * std::min(reach, static_cast<double>(max_round_win)) / step) + 2;
  const std::size_t size = std::bit_ceil(static_cast<std::size_t>(
      std::clamp(steps, 4.0, static_cast<double>(std::min(point_mass_grid, transform_limit_)))));
  const auto coarseness = static_cast<std::uint64_t>(std::ceil(steps / static_cast<double>(size)));
  const FeatureMasses masses = transform({.step = step_ * coarseness, .count = size, .size = size});
  // Rounding noise is as often negative as positive, which shows how large it is.
  const double noise = -2 * std::min(0.0, std::ranges::min(masses.probabilities));
  std::vector<PointMass> point_masses;
  for (std::size_t i = 0; i < size; ++i) {
    if (masses.probabilities[i] > noise) {
      point_masses.push_back({.value = static_cast<double>(i * masses.step), .probability = masses.probabilities[i]});
    }
  }
  return point_masses;
}

}  // namespace longrun::slot
