#include "analysis/exact/markov_chain.hpp"

#include <random>

#include "tests/support/catch.hpp"

namespace longrun {
namespace {

// State i holds i + 1 units. End 0 is ruin and end 1 is the goal.
MarkovChain ruin_chain(std::size_t goal, const Fraction& win) {
  MarkovChain chain{.end_count = 2};
  for (std::size_t money = 1; money < goal; ++money) {
    chain.moves.push_back({{.target = money == 1 ? 0 : money - 2, .ends = money == 1, .probability = 1 - win},
                           {.target = money + 1 == goal ? 1 : money, .ends = money + 1 == goal, .probability = win}});
  }
  return chain;
}

}  // namespace

// Feller, An Introduction to Probability Theory, volume 1, chapter XIV.
TEST_CASE("The gambler's ruin has its closed forms", "[markov]") {
  const ChainSolution fair = solve_chain(ruin_chain(10, ratio(1, 2)));
  CHECK(fair.end_probabilities == std::vector{ratio(9, 10), ratio(1, 10)});
  CHECK(fair.mean_steps == 9);
  CHECK(fair.steps_variance == 9 * (1 + 81 - 2) / 3);
  CHECK(solve_chain(ruin_chain(10, ratio(1, 3))).end_probabilities.back() == ratio(1, 1023));
}

TEST_CASE("Waiting twice for a six is negative binomial", "[markov]") {
  const MarkovChain chain{
      .moves = {{{.target = 0, .probability = ratio(5, 6)}, {.target = 1, .probability = ratio(1, 6)}},
                {{.target = 1, .probability = ratio(5, 6)}, {.ends = true, .probability = ratio(1, 6)}}},
      .end_count = 1};
  CHECK(solve_chain(chain).mean_steps == 12);
  CHECK(solve_chain(chain).steps_variance == 60);
  const Distribution distribution = steps_distribution(chain);
  REQUIRE(distribution.point_masses.size() > 300);
  for (const auto& [steps, probability] : distribution.point_masses) {
    REQUIRE(probability == Approx((steps - 1) * std::pow(5.0 / 6, steps - 2) / 36));
  }
}

// The wait for a full set of coupons follows by inclusion and exclusion from the waits for any one that is missing.
TEST_CASE("Paths that part and meet again, with unlike denominators, add up", "[markov]") {
  const std::vector<int> weights{101, 211, 307, 401, 503, 601};
  const int total = 2124;
  const std::size_t all = (std::size_t{1} << weights.size()) - 1;
  MarkovChain chain{.moves = std::vector<std::vector<MarkovChain::Move>>(all), .end_count = 1};
  Fraction mean;
  Fraction mean_square;
  for (std::size_t held = 0; held < all; ++held) {
    Fraction missing;
    int sign = -1;
    for (std::size_t coupon = 0; coupon < weights.size(); ++coupon) {
      const std::size_t next = held | (std::size_t{1} << coupon);
      const Fraction chance = ratio(weights[coupon], total);
      chain.moves[held].push_back({.target = next == all ? 0 : next, .ends = next == all, .probability = chance});
      if (next != held) {
        missing += chance;
        sign = -sign;
      }
    }
    mean += sign / missing;
    mean_square += sign * (2 - missing) / (missing * missing);
  }
  const ChainSolution solution = solve_chain(chain);
  CHECK(solution.end_probabilities.front() == 1);
  CHECK(solution.mean_steps == mean);
  CHECK(solution.steps_variance == mean_square - mean * mean);
  CHECK(solution.visits[1] == ratio(weights[0], total - weights[0]));
}

TEST_CASE("A state is left as often as it is entered, however the chain is solved", "[markov]") {
  std::mt19937 chance(GENERATE(range(0U, 20U)));
  constexpr std::size_t states = 12;
  MarkovChain chain{.end_count = 3};
  for (std::size_t state = 0; state < states; ++state) {
    chain.moves.push_back({{.target = chance() % states, .probability = ratio(1, 2)},
                           {.target = chance() % states, .probability = ratio(1, 3)},
                           {.target = chance() % 3, .ends = true, .probability = ratio(1, 6)}});
  }
  const ChainSolution solution = solve_chain(chain);
  std::vector<Fraction> entries(states);
  entries.front() = 1;
  for (std::size_t state = 0; state < states; ++state) {
    for (const MarkovChain::Move& move : chain.moves[state]) {
      if (!move.ends) {
        entries[move.target] += solution.visits[state] * move.probability;
      }
    }
  }
  CHECK(solution.visits == entries);
  CHECK(solution.mean_steps == 6);
  CHECK(mean_visits(chain, UINT64_MAX).value_or(std::vector<Fraction>()) == entries);
  CHECK(end_chances(chain, entries) == solution.end_probabilities);
}

TEST_CASE("A chain that takes more work than is allowed has no visits", "[markov]") {
  CHECK(!mean_visits(ruin_chain(100, ratio(1, 3)), 1000).has_value());
  CHECK(mean_visits(ruin_chain(100, ratio(1, 3)), 1'000'000).has_value());
}

TEST_CASE("A chain that can go on for ever is refused, unless the trap is out of reach", "[markov]") {
  const auto with_trap = [](const Fraction& chance) {
    return MarkovChain{.moves = {{{.ends = true, .probability = 1 - chance}, {.target = 1, .probability = chance}},
                                 {{.target = 1, .probability = 1}}},
                       .end_count = 1};
  };
  CHECK_THROWS_AS(solve_chain(with_trap(ratio(1, 2))), std::invalid_argument);
  CHECK(steps_distribution(with_trap(ratio(1, 2))).point_masses.empty());
  CHECK(solve_chain(with_trap(0)).mean_steps == 1);
}

}  // namespace longrun
