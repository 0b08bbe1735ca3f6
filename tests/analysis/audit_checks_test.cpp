// The audit's checks keep their false alarms within their level, on small samples and skewed pays too.

#include <algorithm>
#include <cmath>
#include <pcg_random.hpp>
#include <random>

#include "analysis/audit/count_checks.hpp"
#include "analysis/audit/outcome_order.hpp"
#include "analysis/audit/staked_return.hpp"
#include "tests/support/catch.hpp"

namespace longrun {
namespace {

std::vector<std::uint8_t> drawn_outcomes(const std::vector<double>& weights, std::size_t count, pcg32& generator) {
  std::discrete_distribution<unsigned> draw(weights.begin(), weights.end());
  std::vector<std::uint8_t> outcomes(count);
  std::ranges::generate(outcomes, [&] { return static_cast<std::uint8_t>(draw(generator)); });
  return outcomes;
}

double order_p_value(const std::vector<std::uint8_t>& outcomes) {
  OutcomeOrder order;
  order.add(outcomes);
  return order.check(0.001).p_value.value_or(1);
}

void require_few_false_alarms(const std::vector<double>& p_values) {
  for (const double level : {0.001, 0.01, 0.05, 0.2}) {
    const double expected = level * static_cast<double>(p_values.size());
    const auto alarms = std::ranges::count_if(p_values, [&](double p_value) { return p_value <= level; });
    CAPTURE(level);
    CHECK(static_cast<double>(alarms) <= expected + (3 * std::sqrt(expected)));
  }
}

// Calls `visit` with the chance of each way to share out `left` rounds among the cells from `place` on.
void for_all_counts(std::vector<FitCell>& cells, std::size_t place, std::uint64_t left, double chance,
                    const std::function<void(double)>& visit) {
  if (place == cells.size()) {
    visit(chance);
    return;
  }
  for (std::uint64_t count = place + 1 == cells.size() ? left : 0; count <= left; ++count) {
    cells[place].count = count;
    const auto times = static_cast<double>(count);
    for_all_counts(cells, place + 1, left - count,
                   chance * std::pow(cells[place].probability, times) / std::tgamma(times + 1), visit);
  }
}

// Most rounds lose, and a fifth of the return comes from a win that a simulation sees a few times or never.
struct SkewedPays {
  double draw(double share) {
    const double chance = std::uniform_real_distribution()(generator);
    const double small = chance < 0.3 ? 0.2 * std::pow(0.3 / chance, 0.9) : 0;
    return share * (chance < 1e-4 ? 2000 : std::round(100 * small) / 100);
  }

  SimulatedPays simulation(std::size_t rounds) {
    SimulatedPays pays;
    pays.rounds = static_cast<double>(rounds);
    pays.cap = 2000;
    for (std::size_t round = 0; round < rounds; ++round) {
      if (const double pay = draw(1); pay > 0) {
        pays.add_win(pay);
      }
    }
    return pays;
  }

  Check audit(std::size_t rounds, double share, bool mixes_stakes, bool is_total) {
    StakedReturn staked(10 * logged_unit);
    PaySample logged{.rounds = static_cast<double>(rounds)};
    StakeRow total{.rounds = rounds};
    for (std::size_t round = 0; round < rounds; ++round) {
      const LoggedAmount stake = (mixes_stakes && round % 5 > 0 ? 1 : 10) * logged_unit;
      const double pay = draw(share);
      const StakeRow row{.stake = stake, .win = std::llround(pay * static_cast<double>(stake))};
      total.stake += row.stake;
      total.win += row.win;
      if (!is_total) {
        staked.add(row);
      }
      if (pay > 0) {
        logged.add_win(pay);
      }
    }
    if (is_total) {
      staked.add(total);
    }
    Findings findings;
    staked.assess_by_simulation({.name = "rtp"}, simulation(std::max<std::size_t>(4 * rounds, 400)), logged,
                                {.level = 0.2, .confidence = 0.95, .is_one_of_many = true}, findings);
    return findings.checks.front();
  }

  pcg32 generator{3};
};

TEST_CASE("no set of counts is called too even more often than its p-value says") {
  const auto [chances, rounds] =
      GENERATE(table<std::vector<double>, std::uint64_t>({{{0.5, 0.5}, 160},
                                                          {{18. / 37, 18. / 37, 1. / 37}, 111},
                                                          {{0.7, 0.2, 0.06, 0.04}, 50},
                                                          {std::vector(6, 1. / 6), 12}}));
  std::vector<FitCell> cells;
  for (const double chance : chances) {
    cells.push_back({.probability = chance});
  }
  std::vector<std::pair<double, double>> results;
  for_all_counts(cells, 0, rounds, std::tgamma(static_cast<double>(rounds) + 1), [&](double chance) {
    results.emplace_back(check_evenness("", cells, 1).p_value.value_or(1), chance);
  });
  std::ranges::sort(results);
  double as_even = 0;
  double worst_ratio = 0;
  for (const auto& [p_value, chance] : results) {
    as_even += chance;
    worst_ratio = std::max(worst_ratio, p_value < 0.2 ? as_even / p_value : 0);
  }
  CHECK(as_even == Approx(1));
  CHECK(worst_ratio <= 1.001);
  CHECK(worst_ratio > 0.01);
}

TEST_CASE("a fair wheel is seldom too even") {
  const std::size_t spins = GENERATE(30U, 74U, 1000U);
  pcg32 generator(1);
  std::vector<double> p_values;
  while (p_values.size() < 1000) {
    std::vector<FitCell> cells(37, {.probability = 1. / 37});
    for (std::size_t spin = 0; spin < spins; ++spin) {
      ++cells[generator(37)].count;
    }
    p_values.push_back(check_evenness("", cells, 1).p_value.value_or(1));
  }
  require_few_false_alarms(p_values);
}

TEST_CASE("independent outcomes seldom fail the check of their order") {
  const auto weights = GENERATE(std::vector<double>(2, 1), std::vector<double>(49, 1), std::vector<double>{97, 2, 1});
  const std::size_t rounds = GENERATE(25U, 400U);
  pcg32 generator(2);
  std::vector<double> p_values;
  while (p_values.size() < 1000) {
    p_values.push_back(order_p_value(drawn_outcomes(weights, rounds, generator)));
  }
  require_few_false_alarms(p_values);
}

TEST_CASE("cycles, copies and streaks fail the check of the order") {
  pcg32 generator(4);
  const bool is_slot = GENERATE(false, true);
  const std::vector<double> weights = is_slot ? std::vector<double>{75, 15, 7, 3} : std::vector<double>(37, 1);
  std::vector<std::uint8_t> outcomes = drawn_outcomes(weights, 5000, generator);
  REQUIRE(order_p_value(outcomes) > 0.01);
  SECTION("a cycle") {
    const std::size_t period = GENERATE(49U, 2000U);
    for (std::size_t at = period; at < outcomes.size(); ++at) {
      outcomes[at] = outcomes[at - period];
    }
  }
  SECTION("a win at regular times") {
    for (std::size_t at = 0; at < outcomes.size(); ++at) {
      outcomes[at] = at % 200 == 0 ? outcomes[at] + 1 : 0;
    }
  }
  SECTION("a stretch that was pasted twice") { std::copy_n(outcomes.begin() + 100, 400, outcomes.begin() + 3000); }
  SECTION("streaks") {
    for (std::size_t at = 1; at < outcomes.size(); at += 5) {
      outcomes[at] = outcomes[at - 1];
    }
  }
  SECTION("a cycle at the end of a long log") {
    outcomes = drawn_outcomes(weights, 260'000, generator);
    std::copy_n(outcomes.end() - 2000, 1000, outcomes.end() - 1000);
  }
  CHECK(order_p_value(outcomes) < 1e-6);
}

TEST_CASE("a correct log seldom fails against a simulation that misses its largest wins", "[heavy]") {
  const auto [rounds, mixes_stakes, is_total] = GENERATE(table<std::size_t, bool, bool>(
      {{3, false, false}, {60, false, false}, {2000, false, false}, {500, true, false}, {2000, true, true}}));
  CAPTURE(rounds, mixes_stakes, is_total);
  SkewedPays game;
  std::vector<double> p_values;
  while (p_values.size() < 200) {
    p_values.push_back(game.audit(rounds, 1, mixes_stakes, is_total).p_value.value_or(1));
  }
  require_few_false_alarms(p_values);
}

TEST_CASE("a log that pays half fails against a simulation, or is left undecided") {
  SkewedPays game;
  const std::size_t rounds = GENERATE(30U, 1000U);
  int passes = 0;
  for (int log = 0; log < 40; ++log) {
    passes += game.audit(rounds, 0.5, false, false).p_value > 0.2 ? 1 : 0;
  }
  CHECK(passes <= 5);
  CHECK(game.audit(200'000, 0.5, false, false).p_value.value_or(1) < 0.001);
}

}  // namespace
}  // namespace longrun
