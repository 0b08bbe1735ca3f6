#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "analysis/exact/fourier.hpp"
#include "analysis/exact/random_walk.hpp"
#include "analysis/exact/toeplitz.hpp"

namespace longrun {
namespace {

constexpr std::size_t max_toeplitz_states = 30'000;
constexpr std::size_t max_stepped_states = 1'000'000;
constexpr std::size_t max_convolved_values = 200'000'000;
constexpr double max_arrival_products = 4e9;
constexpr double convolution_error = 2e-15;

// The states are the amounts from the cost up to the goal, and a vector has one entry for each.
class BoundedWalk {
 public:
  explicit BoundedWalk(const RandomWalk& walk) : walk_(walk), states_(walk.goal.value_or(0) - walk.cost) {}

  WalkFigures solve() {
    if (states_ > max_stepped_states) {
      return {};
    }
    const auto wins = std::ranges::count_if(walk_.wins, [](double chance) { return chance > 0; });
    const bool can_find_ends = static_cast<double>(wins) * static_cast<double>(states_) <= max_arrival_products;
    if (walk_.max_steps) {
      constexpr double negligible_chance = 1e-13;
      step(*walk_.max_steps, negligible_chance);
      if (can_find_ends && (figures_.survival.is_complete || figures_.survival.chances.size() > *walk_.max_steps)) {
        finish_stepping(*walk_.max_steps);
      }
    } else {
      constexpr double least_chance_followed = 1e-4;
      step(UINT64_MAX, least_chance_followed);
      figures_.survival.is_complete = false;
      if (can_find_ends && states_ <= max_toeplitz_states && !walk_.is_stopped()) {
        solve_visits();
      }
    }
    return std::move(figures_);
  }

 private:
  [[nodiscard]] std::vector<double> at_start() const {
    std::vector<double> chances(states_);
    chances[walk_.start - walk_.cost] = 1;
    return chances;
  }

  void step(std::uint64_t max_steps, double least_chance) {
    // A larger win reaches the goal from any state.
    const std::size_t wins = std::min(walk_.wins.size(), states_ + walk_.cost);
    std::vector<double> values(std::bit_ceil(std::max<std::size_t>(4, states_ + std::max(wins, walk_.cost))));
    std::copy_n(walk_.wins.begin(), wins, values.begin());
    const auto convolve = convolver_of(values);
    here_ = at_start();
    visits_.assign(states_, 0);
    std::vector<double>& chances = figures_.survival.chances;
    chances = {1};
    while (chances.size() <= max_steps && chances.back() > least_chance &&
           chances.size() * values.size() <= max_convolved_values && !walk_.is_stopped()) {
      std::ranges::transform(visits_, here_, visits_.begin(), std::plus());
      std::fill(std::ranges::copy(here_, values.begin()).out, values.end(), 0);
      convolve(values);
      std::copy_n(&values[walk_.cost], states_, here_.begin());
      chances.push_back(std::max(0.0, std::accumulate(here_.begin(), here_.end(), 0.0)));
    }
    figures_.survival.is_complete = chances.back() <= least_chance;
    figures_.survival.error_bound = 1e-12 + (convolution_error * static_cast<double>(chances.size()));
  }

  // The result is by amount and not by state, since it holds the ends too.
  [[nodiscard]] std::vector<double> arrivals_from(const std::vector<double>& visits) const {
    std::vector<double> arrivals(states_ + std::max(walk_.wins.size(), walk_.cost));
    for (std::size_t win = 0; win < walk_.wins.size(); ++win) {
      if (const double chance = walk_.wins[win]; chance > 0) {
        for (std::size_t state = 0; state < states_; ++state) {
          arrivals[state + win] += chance * visits[state];
        }
      }
    }
    return arrivals;
  }

  void finish_stepping(std::uint64_t max_steps) {
    figures_.ends = arrivals_from(visits_);
    std::ranges::copy(here_, &figures_.ends[walk_.cost]);
    if (figures_.survival.is_complete) {
      std::fill_n(&figures_.ends[walk_.cost], states_, 0);
    }
    figures_.error_bound = figures_.survival.error_bound;
    figures_.steps = steps_of_survival(figures_.survival, max_steps);
  }

  void solve_visits() {
    // These are the diagonals of (I - Q) transposed, whose solution for some arrivals is the visits that follow.
    std::vector<double> diagonals((2 * states_) - 1);
    for (std::size_t place = 0; place < diagonals.size(); ++place) {
      const std::size_t win = place + walk_.cost - (states_ - 1);
      diagonals[place] = place + walk_.cost >= states_ - 1 && win < walk_.wins.size() ? -walk_.wins[win] : 0;
    }
    diagonals[states_ - 1] += 1;
    const std::vector<double> start = at_start();
    const std::vector<double> visits = solve_toeplitz(diagonals, start);
    const std::vector<double> later_visits = solve_toeplitz(diagonals, visits);
    const double mean = std::accumulate(visits.begin(), visits.end(), 0.0);
    const double mean_square = (2 * std::accumulate(later_visits.begin(), later_visits.end(), 0.0)) - mean;

    // The residual is the chance that the solution loses or invents, so it bounds the error at the ends.
    std::vector<double> ends = arrivals_from(visits);
    double residual = 1e-12 + (convolution_error * mean);
    for (std::size_t state = 0; state < states_; ++state) {
      residual += std::abs(start[state] + std::exchange(ends[walk_.cost + state], 0) - visits[state]);
    }
    if (residual < 1e-6) {
      figures_.ends = std::move(ends);
      figures_.error_bound = residual;
      // The second term allows for states from which the walk lasts longer than from its start.
      const double longest_mean = mean + (4 * mean_square / mean);
      figures_.steps = {.mean = Exact::numeric(mean, residual * longest_mean), .mean_square = mean_square};
    }
  }

  const RandomWalk& walk_;
  std::size_t states_;
  std::vector<double> here_;
  std::vector<double> visits_;
  WalkFigures figures_;
};

}  // namespace

WalkFigures solve_bounded_walk(const RandomWalk& walk) { return BoundedWalk(walk).solve(); }

ChainTotal steps_of_survival(const Survival& survival, std::uint64_t max_steps) {
  const std::size_t count = std::min<std::size_t>(survival.chances.size(), max_steps);
  double mean = 0;
  double mean_square = 0;
  for (std::size_t step = 0; step < count; ++step) {
    mean += survival.chances[step];
    mean_square += ((2 * static_cast<double>(step)) + 1) * survival.chances[step];
  }
  return {.mean = Exact::numeric(mean, survival.error_bound * static_cast<double>(count)), .mean_square = mean_square};
}

}  // namespace longrun
