// With no goal the walk has infinitely many states, but it is ruined only by entering the `cost` amounts below `cost`.
// Both methods here follow those entries alone.

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

#include "analysis/exact/fourier.hpp"
#include "analysis/exact/random_walk.hpp"
#include "analysis/exact/toeplitz.hpp"

namespace longrun {
namespace {

// The transforms leave errors of about 1e-11, as tests against plain stepping show.
constexpr double unbounded_walk_error = 1e-9;

using Complex = std::complex<double>;

// The chances that a walk with no barrier has moved by each of some distances, after each number of steps.
class FreeMoves {
 public:
  FreeMoves(const RandomWalk& walk, std::vector<std::int64_t> distances, std::size_t steps)
      : walk_(walk), distances_(std::move(distances)), chances_(steps * distances_.size()) {
    for (std::size_t first = 0, end = 0; first < steps && !walk.is_stopped(); first = end) {
      end = std::min(steps, std::max<std::size_t>(16, 2 * first));
      add_steps(first, end);
    }
  }

  [[nodiscard]] double chance(std::size_t step, std::size_t distance) const {
    return chances_[(step * distances_.size()) + distance];
  }

 private:
  static Complex turned(std::size_t frequency, std::int64_t distance, std::size_t size) {
    const std::size_t phase = (frequency * static_cast<std::size_t>(distance)) % size;
    return std::polar(1.0, 2 * std::numbers::pi * static_cast<double>(phase) / static_cast<double>(size));
  }

  void turn_distances(std::size_t frequency, std::size_t size, std::vector<Complex>& turns) const {
    const Complex one_more = turned(frequency, 1, size);
    for (std::size_t i = 0; i < turns.size(); ++i) {
      const bool follows = i > 0 && distances_[i] == distances_[i - 1] + 1;
      turns[i] = follows ? turns[i - 1] * one_more : turned(frequency, distances_[i], size);
    }
  }

  // This inverts the powers of one step's transform. The more steps, the fewer frequencies matter, so the work is far
  // less than a transform for each step. Damping keeps large totals from wrapping round onto small ones.
  void add_steps(std::size_t first, std::size_t end) {
    constexpr double log_of_wrapped_share = -26;
    constexpr double log_of_negligible_term = -37;
    const std::size_t size = std::bit_ceil(std::max<std::size_t>(1024, 2 * end * walk_.cost));
    const double log_damping = log_of_wrapped_share / static_cast<double>(size);
    std::vector<double> damped(size);
    for (std::size_t win = 0; win < std::min(size, walk_.wins.size()); ++win) {
      damped[win] =
          walk_.wins[win] * std::exp(log_damping * (static_cast<double>(win) - static_cast<double>(walk_.cost)));
    }
    const Spectrum spectrum = to_spectrum(damped);
    const double least_norm = std::exp(2 * log_of_negligible_term);
    const double least_step_norm = std::pow(least_norm, 1 / std::max(1e-3, static_cast<double>(first)));
    std::vector<Complex> turns(distances_.size());
    for (std::size_t frequency = 0; frequency < spectrum.size(); ++frequency) {
      if (std::norm(spectrum[frequency]) <= least_step_norm && first > 0) {
        continue;
      }
      const Complex one_step = spectrum[frequency] * turned(frequency, static_cast<std::int64_t>(walk_.cost), size);
      turn_distances(frequency, size, turns);
      // Each frequency but the first and the last also stands for its mirror image.
      Complex power = frequency == 0 || frequency == size / 2 ? 1 : 2;
      power *= first > 0 ? std::pow(one_step, static_cast<double>(first)) : 1;
      for (std::size_t step = first; step < end && std::norm(power) > least_norm; ++step, power *= one_step) {
        double* const row = &chances_[step * turns.size()];
        for (std::size_t i = 0; i < turns.size(); ++i) {
          row[i] += (power.real() * turns[i].real()) - (power.imag() * turns[i].imag());
        }
      }
    }
    for (std::size_t i = 0; i < distances_.size(); ++i) {
      const double scale = std::exp(-log_damping * static_cast<double>(distances_[i])) / static_cast<double>(size);
      for (std::size_t step = first; step < end; ++step) {
        const bool is_in_reach = distances_[i] >= -static_cast<std::int64_t>(step * walk_.cost);
        chances_[(step * distances_.size()) + i] *= is_in_reach ? scale : 0;
      }
    }
  }

  const RandomWalk& walk_;
  std::vector<std::int64_t> distances_;
  std::vector<double> chances_;
};

// A power of two: enough steps for nearly every walk to end, as far as the limits of memory and work allow.
std::size_t steps_to_follow(const RandomWalk& walk) {
  constexpr std::size_t max_steps = std::size_t{1} << 18U;
  constexpr std::size_t max_steps_times_cost = 2'000'000;
  constexpr std::size_t max_steps_times_squared_cost = 200'000'000;
  constexpr std::size_t max_cost = 500;
  if (walk.cost > max_cost) {
    return 0;
  }
  const std::size_t most = std::bit_floor(
      std::min({max_steps, max_steps_times_cost / walk.cost, max_steps_times_squared_cost / walk.cost / walk.cost}));
  auto wanted = static_cast<double>(most);
  if (walk.max_steps) {
    wanted = std::min(wanted, static_cast<double>(*walk.max_steps) + 1);
  } else if (const double loss = walk.mean_loss.value; loss > 0) {
    const double mean = static_cast<double>(walk.start) / loss;
    // This many take no time to speak of.
    const double cheap = 65'536 / static_cast<double>(walk.cost);
    wanted = std::min(wanted, std::max(cheap, mean + (8 * std::sqrt(mean * walk.variance) / loss)));
  }
  return std::bit_ceil(static_cast<std::size_t>(wanted));
}

// A free walk that stands on a ruined amount first entered them at some step, and has moved freely since. Those are
// renewal equations for the first entries, and their generating functions make a Toeplitz system at each point.
Survival unbounded_survival(const RandomWalk& walk) {
  const std::size_t steps = steps_to_follow(walk);
  if (steps == 0) {
    return {};
  }
  const auto cost = static_cast<std::int64_t>(walk.cost);
  const std::size_t diagonal_count = (2 * walk.cost) - 1;
  std::vector<std::int64_t> distances(diagonal_count + walk.cost);
  std::iota(distances.begin(), distances.end() - cost, 1 - cost);
  std::iota(distances.end() - cost, distances.end(), -static_cast<std::int64_t>(walk.start));
  const FreeMoves moves(walk, distances, steps);

  // The points lie inside the unit circle, so that later steps do not wrap round onto these.
  constexpr double log_of_wrapped_share = -28;
  std::vector<double> damping(steps);
  std::vector<double> values(4 * steps);
  for (std::size_t step = 0; step < steps; ++step) {
    damping[step] = std::exp(log_of_wrapped_share * static_cast<double>(step) / static_cast<double>(values.size()));
  }
  std::vector<Spectrum> series;
  for (std::size_t distance = 0; distance < distances.size() && !walk.is_stopped(); ++distance) {
    for (std::size_t step = 0; step < steps; ++step) {
      values[step] = moves.chance(step, distance) * damping[step];
    }
    series.push_back(to_spectrum(values));
  }
  Spectrum ruin((values.size() / 2) + 1);
  std::vector<Complex> diagonals(diagonal_count);
  std::vector<Complex> from_start(walk.cost);
  for (std::size_t point = 0; point < ruin.size(); ++point) {
    if (walk.is_stopped()) {
      return {};
    }
    for (std::size_t i = 0; i < series.size(); ++i) {
      (i < diagonal_count ? diagonals[i] : from_start[i - diagonal_count]) = series[i][point];
    }
    const std::vector<Complex> entries = solve_toeplitz(diagonals, from_start);
    ruin[point] = std::accumulate(entries.begin(), entries.end(), Complex());
  }
  values = from_spectrum(ruin);

  Survival survival{.error_bound = unbounded_walk_error};
  double left = 1;
  for (std::size_t step = 0; step < steps; ++step) {
    const double ruined = values[step] / damping[step];
    left -= ruined;
    if (!(std::min(ruined, left) > -unbounded_walk_error)) {
      return {};
    }
    survival.chances.push_back(std::clamp(left, 0.0, 1.0));
  }
  survival.is_complete = left < unbounded_walk_error;
  return survival;
}

// The walk falls by ladder steps, each of which takes it from one lowest point to the next. Entry k of a vector of them
// is the chance of falling by k + 1.
class LadderSteps {
 public:
  explicit LadderSteps(const RandomWalk& walk) : walk_(walk), chances_(walk.cost, 1 / static_cast<double>(walk.cost)) {}

  // A ladder step is one step of the walk, and then as many ladder steps as take it below where it began. Iterating
  // that equation converges quickly from chances that add up to 1.
  bool solve() {
    constexpr std::uint64_t max_work = 2'000'000'000;
    constexpr double tolerance = 1e-13;
    const std::size_t cost = walk_.cost;
    for (int iteration = 0; iteration < 1000 && work_ < max_work && !walk_.is_stopped(); ++iteration) {
      find_landings();
      std::vector<double> last_stands(cost);
      for (std::size_t win = cost; win < walk_.wins.size(); ++win) {
        if (walk_.wins[win] > 0) {
          add_last_stands(last_stands, win - cost, walk_.wins[win]);
        }
      }
      std::vector<double> next = falls_from(last_stands);
      for (std::size_t win = 0; win < std::min(cost, walk_.wins.size()); ++win) {
        next[cost - 1 - win] += walk_.wins[win];
      }
      const double total = std::accumulate(next.begin(), next.end(), 0.0);
      double change = 0;
      for (std::size_t fall = 0; fall < cost; ++fall) {
        change += std::abs((next[fall] / total) - chances_[fall]);
        chances_[fall] = next[fall] / total;
      }
      if (change < tolerance) {
        return true;
      }
    }
    return false;
  }

  /// The chances of ending with each amount below the cost.
  std::vector<double> ends() {
    find_landings();
    std::vector<double> last_stands(walk_.cost);
    add_last_stands(last_stands, walk_.start - walk_.cost, 1);
    const std::vector<double> falls = falls_from(last_stands);
    return {falls.rbegin(), falls.rend()};
  }

  [[nodiscard]] bool reaches_start() const { return landings_settled_ || walk_.start < landings_.size(); }

 private:
  // These are the chances that some lowest point lies each distance below the first. They soon settle to a constant.
  void find_landings() {
    constexpr std::size_t max_products = 200'000'000;
    const std::size_t wanted = std::max(walk_.wins.size(), std::min(walk_.start + 1, max_products / walk_.cost));
    landings_ = {1};
    std::size_t steady = 0;
    while (landings_.size() < wanted && steady < walk_.cost) {
      double chance = 0;
      for (std::size_t fall = 0; fall < std::min(walk_.cost, landings_.size()); ++fall) {
        chance += chances_[fall] * landings_[landings_.size() - 1 - fall];
      }
      steady = std::abs(chance - landings_.back()) <= 1e-14 * chance ? steady + 1 : 0;
      landings_.push_back(chance);
    }
    landings_settled_ = steady == walk_.cost;
    work_ += landings_.size() * walk_.cost;
  }

  // Entry j gains the chance that a walk from `height` has a lowest point at height j.
  void add_last_stands(std::vector<double>& stands, std::size_t height, double chance) {
    for (std::size_t stand = 0; stand < std::min(walk_.cost, height + 1); ++stand) {
      stands[stand] += chance * landings_[std::min(height - stand, landings_.size() - 1)];
    }
    work_ += walk_.cost;
  }

  // Entry k is the chance of falling from one of those heights to k + 1 below 0.
  [[nodiscard]] std::vector<double> falls_from(const std::vector<double>& stands) const {
    std::vector<double> falls(walk_.cost);
    for (std::size_t fall = 0; fall < walk_.cost; ++fall) {
      for (std::size_t stand = 0; stand + fall < walk_.cost; ++stand) {
        falls[fall] += stands[stand] * chances_[stand + fall];
      }
    }
    return falls;
  }

  const RandomWalk& walk_;
  std::vector<double> chances_;
  std::vector<double> landings_;
  bool landings_settled_ = false;
  std::uint64_t work_ = 0;
};

// Wald's identities give the steps from what is lost in all.
ChainTotal steps_to_ruin(const RandomWalk& walk, const std::vector<double>& ends) {
  auto lost = static_cast<double>(walk.start);
  for (std::size_t amount = 0; amount < ends.size(); ++amount) {
    lost -= ends[amount] * static_cast<double>(amount);
  }
  const auto end_range = static_cast<double>(walk.cost - 1);
  const double loss = walk.mean_loss.value;
  const double mean = lost / loss;
  const double deviation = (std::sqrt(mean * walk.variance) + (end_range / 2)) / loss;
  const double error = ((unbounded_walk_error * end_range) + (2 * mean * walk.mean_loss.error_bound)) / loss;
  return {.mean = Exact::numeric(mean, error + (1e-14 * mean)), .mean_square = (mean * mean) + (deviation * deviation)};
}

}  // namespace

WalkFigures solve_unbounded_walk(const RandomWalk& walk) {
  constexpr std::size_t max_ladder_cost = 2000;
  WalkFigures figures{.survival = unbounded_survival(walk), .error_bound = unbounded_walk_error};
  const std::vector<double>& chances = figures.survival.chances;
  if (walk.max_steps) {
    if (chances.size() > *walk.max_steps || figures.survival.is_complete) {
      figures.ruin = 1 - chances[std::min<std::size_t>(*walk.max_steps, chances.size() - 1)];
      figures.steps = steps_of_survival(figures.survival, *walk.max_steps);
    }
  } else if (walk.mean_loss.value > 2 * walk.mean_loss.error_bound) {
    figures.ruin = 1;
    if (LadderSteps ladder(walk); walk.cost <= max_ladder_cost && ladder.solve() && ladder.reaches_start()) {
      figures.ends = ladder.ends();
      figures.steps = steps_to_ruin(walk, figures.ends);
    }
  }
  return figures;
}

}  // namespace longrun
