#include "analysis/exact/random_walk.hpp"

#include <cmath>
#include <numeric>
#include <random>

#include "tests/support/catch.hpp"

namespace longrun {
namespace {

// Most steps win nothing, a few win a little, and one win is large. The walk loses about a third of each cost.
RandomWalk walk_of_seed(unsigned seed) {
  std::mt19937 random(seed);
  RandomWalk walk{.cost = 1 + (random() % 7)};
  walk.wins.resize((12 * walk.cost) + 1);
  walk.wins.back() = 0.02;
  walk.wins[1] = 0.05;
  for (int win = 0; win < 4; ++win) {
    walk.wins[1 + (random() % (2 * walk.cost))] += 0.07;
  }
  walk.wins[0] = 0.65;
  double mean = 0;
  double mean_square = 0;
  for (std::size_t win = 0; win < walk.wins.size(); ++win) {
    mean += walk.wins[win] * static_cast<double>(win);
    mean_square += walk.wins[win] * static_cast<double>(win * win);
  }
  walk.mean_loss = Exact::numeric(static_cast<double>(walk.cost) - mean);
  walk.variance = mean_square - (mean * mean);
  walk.start = walk.cost + (random() % (8 * walk.cost));
  return walk;
}

struct PlainSteps {
  std::vector<double> survival;
  std::vector<double> ends;
  double mean = 0;
  double mean_square = 0;
};

// This moves every chance by every win. With no goal, it puts one where next to nothing reaches it.
PlainSteps step_plainly(const RandomWalk& walk) {
  const std::size_t goal = walk.goal.value_or(400 * walk.cost);
  std::vector<double> here(goal + walk.wins.size());
  here[walk.start] = 1;
  PlainSteps plain{.survival = {1}};
  for (std::uint64_t step = 0; step < walk.max_steps.value_or(UINT64_MAX) && plain.survival.back() > 1e-15; ++step) {
    plain.mean += plain.survival.back();
    plain.mean_square += static_cast<double>((2 * step) + 1) * plain.survival.back();
    std::vector<double> next = here;
    std::fill(&next[walk.cost], &next[goal], 0);
    for (std::size_t win = 0; win < walk.wins.size(); ++win) {
      for (std::size_t amount = walk.cost; amount < goal && walk.wins[win] > 0; ++amount) {
        next[amount - walk.cost + win] += here[amount] * walk.wins[win];
      }
    }
    here = std::move(next);
    plain.survival.push_back(std::accumulate(&here[walk.cost], &here[goal], 0.0));
  }
  plain.ends = here;
  return plain;
}

double largest_gap(const std::vector<double>& first, const std::vector<double>& second) {
  double gap = 0;
  for (std::size_t i = 0; i < std::min(first.size(), second.size()); ++i) {
    gap = std::max(gap, std::abs(first[i] - second[i]));
  }
  return gap;
}

TEST_CASE("a random walk is solved as plain stepping would", "[walk]") {
  const unsigned seed = GENERATE(1U, 2U, 3U, 4U, 5U);
  const bool has_goal = GENERATE(false, true);
  const bool has_last_step = GENERATE(false, true);
  RandomWalk walk = walk_of_seed(seed);
  walk.goal = has_goal ? std::optional(walk.start + (20 * walk.cost) + 1) : std::nullopt;
  walk.max_steps = has_last_step ? std::optional<std::uint64_t>(37) : std::nullopt;
  CAPTURE(seed, has_goal, has_last_step, walk.cost, walk.start);
  const PlainSteps plain = step_plainly(walk);
  const WalkFigures figures = has_goal ? solve_bounded_walk(walk) : solve_unbounded_walk(walk);

  REQUIRE(figures.survival.chances.size() > 37);
  CHECK(largest_gap(figures.survival.chances, plain.survival) < figures.survival.error_bound);
  REQUIRE(figures.steps);
  CHECK(std::abs(figures.steps->mean.value - plain.mean) < figures.steps->mean.error_bound + 1e-10);
  CHECK(figures.steps->mean_square > plain.mean_square * (1 - 1e-8));
  CHECK(figures.steps->mean_square < plain.mean_square * (has_goal || has_last_step ? 1 + 1e-8 : 1.5));
  if (has_goal || !has_last_step) {
    CHECK(std::abs(std::accumulate(figures.ends.begin(), figures.ends.end(), 0.0) - 1) < figures.error_bound);
    CHECK(largest_gap(figures.ends, plain.ends) < figures.error_bound);
  } else {
    CHECK(std::abs(figures.ruin.value_or(-1) + plain.survival.back() - 1) < figures.error_bound);
  }
}

TEST_CASE("a walk that gains on average has no mean length", "[walk]") {
  // It goes up or down by 1, so it is ever ruined from 2 with a chance of (2/3)^2.
  const WalkFigures figures = solve_unbounded_walk(
      {.wins = {0.4, 0, 0.6}, .start = 2, .max_steps = 4000, .mean_loss = ratio(-1, 5), .variance = 0.96});
  CHECK(std::abs(figures.ruin.value_or(-1) - (4.0 / 9)) < figures.error_bound);
  std::stop_source stop;
  stop.request_stop();
  const WalkFigures endless = solve_unbounded_walk(
      {.wins = {0.4, 0, 0.6}, .start = 2, .mean_loss = ratio(-1, 5), .variance = 0.96, .stop = stop.get_token()});
  CHECK((!endless.ruin && !endless.steps && endless.survival.chances.empty()));
}

}  // namespace
}  // namespace longrun
