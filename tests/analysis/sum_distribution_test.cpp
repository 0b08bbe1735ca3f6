#include "analysis/stats/sum_distribution.hpp"

#include <cmath>

#include "analysis/stats/count_test.hpp"
#include "analysis/stats/distributions.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/experiments.hpp"

namespace longrun {
namespace {

Distribution coin_distribution(double chance) {
  return {.point_masses = {{.value = 0, .probability = 1 - chance}, {.value = 1, .probability = chance}}, .step = 1};
}

Measure jackpot_measure() {
  return make_model({{.pay = 0, .probability = ratio(79'999, 100'000)},
                     {.pay = 3, .probability = ratio(1, 5)},
                     {.pay = 200, .probability = ratio(1, 100'000)}})
      .measures.front();
}

// The excess of the possible sum that is nearest to `deviations` from the mean.
double excess_near(const Measure& measure, std::uint64_t rounds, double deviations) {
  const auto n = static_cast<double>(rounds);
  const double least = n * (measure.distribution.point_masses.front().value - measure.mean->value);
  const double wanted = deviations * std::sqrt(n * measure.variance->value);
  return least + (std::round((wanted - least) / measure.distribution.step) * measure.distribution.step);
}

}  // namespace

TEST_CASE("A convolution of coins is the binomial", "[sum_distribution]") {
  const SumDistribution sums(coin_distribution(0.1), 200, SumDistribution::Method::convolution);
  REQUIRE(sums.method() == SumDistribution::Method::convolution);
  for (std::uint64_t count = 0; count <= 60; ++count) {
    CAPTURE(count);
    const double excess = static_cast<double>(count) - 20;
    CHECK(sums.at_least(excess) == Approx(binomial_at_least(count, 200, 0.1)).margin(1e-8));
    CHECK(sums.at_most(excess) == Approx(binomial_at_most(count, 200, 0.1)).margin(1e-8));
  }
}

TEST_CASE("Wherever the saddlepoint is chosen it is near the convolution, and the bound is above both",
          "[sum_distribution]") {
  const Model& craps = built_in_experiment("craps").model;
  for (const Measure& measure : {built_in_experiment("slot").model.measures.front(), craps.measures.front(),
                                 measure_named(craps, "rolls_per_round"), jackpot_measure()}) {
    // The shortest run that gets the saddlepoint is where it is worst.
    std::uint64_t rounds = 100;
    while (SumDistribution(measure.distribution, rounds).method() != SumDistribution::Method::saddlepoint) {
      rounds += rounds / 4;
    }
    const SumDistribution saddlepoint(measure.distribution, rounds);
    const SumDistribution convolution(measure.distribution, rounds, SumDistribution::Method::convolution);
    const SumDistribution bound(measure.distribution, rounds, SumDistribution::Method::bound);
    REQUIRE(convolution.method() == SumDistribution::Method::convolution);
    for (const double deviations : {-4.5, -3.3, -2.0, -0.5, 0.0, 0.005, 0.5, 2.0, 3.3, 4.5}) {
      CAPTURE(measure.name, rounds, deviations);
      const double excess = excess_near(measure, rounds, deviations);
      CHECK(saddlepoint.p_value(excess) == Approx(convolution.p_value(excess)).epsilon(0.03));
      CHECK(bound.p_value(excess) >= convolution.p_value(excess));
      CHECK(bound.p_value(excess) >= saddlepoint.p_value(excess));
    }
  }
}

TEST_CASE("Tails are probabilities that only fall, at any length of run", "[sum_distribution]") {
  const Measure measure = jackpot_measure();
  for (const std::uint64_t rounds : {1UL, 100UL, 100'000UL, 1'000'000'000UL, max_rounds}) {
    const SumDistribution sums(measure.distribution, rounds);
    double previous = 1 + 1e-8;
    for (int half_deviations = -30; half_deviations <= 60; ++half_deviations) {
      CAPTURE(rounds, half_deviations);
      const double tail = sums.at_least(excess_near(measure, rounds, half_deviations / 2.0));
      REQUIRE(tail >= 0);
      REQUIRE(tail <= previous + 1e-12);
      previous = tail;
    }
  }
}

TEST_CASE("A tail reaches its probability, and the last sum within it is one that can happen", "[sum_distribution]") {
  using Method = SumDistribution::Method;
  for (const Method method : {Method::convolution, Method::saddlepoint, Method::bound}) {
    const SumDistribution sums(coin_distribution(0.1), 2005, method);
    for (const double probability : {0.1, 1e-3, 1e-7}) {
      CAPTURE(method, probability);
      const double reach = sums.reach(probability, true);
      CHECK(sums.at_least(reach + 1e-7) <= probability);
      CHECK(sums.at_least(reach - 1e-7) > probability);
      const double below = sums.last_within(probability, false);
      CHECK(200.5 - below == Approx(std::round(200.5 - below)).epsilon(1e-12));
      CHECK(sums.at_most(-below) > probability);
      CHECK(sums.at_most(-below - 1) <= probability);
    }
  }
}

TEST_CASE("A sum that cannot vary is compared exactly", "[sum_distribution]") {
  const SumDistribution sums(coin_distribution(1), 50);
  CHECK(sums.p_value(0) == 1);
  CHECK(sums.p_value(-1) == 0);
  CHECK(sums.half_width(0.95) == 0);
}

TEST_CASE("Counts have their binomial tails", "[sum_distribution]") {
  CHECK(count_tails(9, 10, ratio(1, 2)).at_least == Approx(11.0 / 1024));
  CHECK(count_tails(9, 10, ratio(1, 2)).p_value() == Approx(22.0 / 1024));
  CHECK(count_tails(3, 3, ratio(9, 10)).at_least == Approx(0.729));
  CHECK(count_tails(1, 10, Fraction(0)).p_value() == 0);
  CHECK(count_tails(10, 10, Fraction(1)).p_value() == 1);
  CHECK(count_tails(0, max_rounds, ratio(1, max_rounds)).at_most == Approx(std::exp(-1)));
  CHECK(count_tails(1'000'000, 10'000'000, ratio(1, max_rounds)).p_value() == 0);
  CHECK(count_tails((max_rounds / 2) + 1'000'000'000, max_rounds, ratio(1, 2)).at_least == Approx(0.02275013));
}

TEST_CASE("A proportion's interval is Clopper and Pearson's", "[sum_distribution]") {
  CHECK(proportion_interval(0, 10, 0.95).low == 0);
  CHECK(proportion_interval(0, 10, 0.95).high == Approx(1 - std::pow(0.025, 0.1)));
  CHECK(proportion_interval(10, 10, 0.95).low == Approx(std::pow(0.025, 0.1)));
  CHECK(proportion_interval(5, 10, 0.95).low == Approx(0.187086));
  CHECK(proportion_interval(0, max_rounds, 0.95).high * 1e18 == Approx(-std::log(0.025)));
}

}  // namespace longrun
