#include "analysis/exact/markov_chain.hpp"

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
  REQUIRE(distribution.atoms.size() > 300);
  for (const auto& [steps, probability] : distribution.atoms) {
    REQUIRE(probability == Approx((steps - 1) * std::pow(5.0 / 6, steps - 2) / 36));
  }
}

TEST_CASE("A chain that can go on for ever is refused, unless the trap is out of reach", "[markov]") {
  const auto with_trap = [](const Fraction& chance) {
    return MarkovChain{.moves = {{{.ends = true, .probability = 1 - chance}, {.target = 1, .probability = chance}},
                                 {{.target = 1, .probability = 1}}},
                       .end_count = 1};
  };
  CHECK_THROWS_AS(solve_chain(with_trap(ratio(1, 2))), std::invalid_argument);
  CHECK(steps_distribution(with_trap(ratio(1, 2))).atoms.empty());
  CHECK(solve_chain(with_trap(0)).mean_steps == 1);
}

}  // namespace longrun
