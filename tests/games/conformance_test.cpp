// What every built-in game must do.

#include <algorithm>
#include <numeric>
#include <set>

#include "analysis/stats/measures.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/games/ruleset.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/experiments.hpp"

namespace longrun {
namespace {

// The default bet, and the first of each other family, such as "split:".
std::vector<std::string> one_bet_a_family(const Ruleset& rules) {
  std::vector<std::string> bets;
  std::set<std::string> families;
  for (const std::string& bet : rules.bets()) {
    if (families.insert(bet.substr(0, bet.find(':'))).second) {
      bets.push_back(bet);
    }
  }
  bets.resize(std::max<std::size_t>(bets.size(), 1));
  bets.front().clear();
  return bets;
}

void for_each_game(void (*test)(const Experiment&)) {
  for (const std::string& game : built_in_games()) {
    INFO(game);
    test(built_in_experiment(game));
  }
}

void for_each_bet_family(void (*test)(const Experiment&)) {
  for (const std::string& game : built_in_games()) {
    for (const std::string& bet : one_bet_a_family(*load_game(game))) {
      INFO(game << ' ' << bet);
      test(built_in_experiment(game, bet));
    }
  }
}

void check_distribution_has_its_moments(const Measure& measure) {
  INFO(measure.name);
  double mass = 0;
  double mean = 0;
  double square = 0;
  for (const auto& [value, probability] : measure.distribution.point_masses) {
    mass += probability;
    mean += probability * value;
    square += probability * value * value;
  }
  CHECK(mass == Approx(1).epsilon(1e-8));
  if (measure.mean && measure.variance) {
    CHECK(mean == Approx(measure.mean->value).epsilon(1e-5));
    CHECK(square - (mean * mean) == Approx(measure.variance->value).epsilon(1e-3).margin(1e-12));
  }
}

}  // namespace

TEST_CASE("Built-in games have their own names and digests, and refuse an unknown bet", "[conformance]") {
  std::set<std::string> seen;
  REQUIRE(built_in_games().size() >= 4);
  for (const std::string& game : built_in_games()) {
    INFO(game);
    const std::unique_ptr<Ruleset> rules = load_game(game);
    CHECK(seen.insert(rules->source.info.name).second);
    CHECK(seen.insert(rules->source.info.digest).second);
    CHECK(rules->source.warnings.empty());
    const std::vector<std::string> bets = rules->bets();
    CHECK(std::set(bets.begin(), bets.end()).size() == bets.size());
    CHECK(built_in_experiment(game).bet == (bets.empty() ? "" : bets.front()));
    CHECK_THROWS_AS(rules->experiment("no-such-bet"), InputError);
  }
}

TEST_CASE("A model's outcomes partition the rounds", "[conformance][heavy]") {
  for_each_bet_family([](const Experiment& experiment) {
    const std::vector<Outcome>& outcomes = experiment.model.outcomes;
    REQUIRE(outcomes.size() == experiment.game->outcome_count());
    std::set<std::string> names;
    double total = 0;
    for (const Outcome& outcome : outcomes) {
      names.insert(outcome.name);
      total += outcome.probability ? outcome.probability->value : 0;
    }
    CHECK(names.size() == outcomes.size());
    if (std::ranges::all_of(outcomes, [](const Outcome& outcome) { return outcome.probability.has_value(); })) {
      CHECK(total == Approx(1).epsilon(1e-9));
    }
  });
}

TEST_CASE("A model's distributions have its means and variances, and its claims hold", "[conformance][heavy]") {
  for_each_bet_family([](const Experiment& experiment) {
    REQUIRE(experiment.model.measures.front().name == "rtp");
    for (const Measure& measure : experiment.model.measures) {
      if (!measure.distribution.point_masses.empty()) {
        check_distribution_has_its_moments(measure);
      }
    }
    for (const Check& claim : exact_report(experiment).checks) {
      INFO(claim.name << ": " << claim.detail);
      CHECK(claim.verdict == Verdict::pass);
    }
  });
}

TEST_CASE("A kernel equals the rules around the edges of vectors and buffers", "[conformance]") {
  for_each_game([](const Experiment& experiment) { check_kernel_against_rules(*experiment.game, edge_lengths()); });
}

TEST_CASE("A kernel equals the rules up to the edge of a block", "[conformance][heavy]") {
  for_each_game([](const Experiment& experiment) {
    const std::uint64_t block = experiment.game->block_rounds();
    check_kernel_against_rules(*experiment.game, {8191, 8193, 16383, 16384, 16385, 65537, block - 1, block});
  });
  for_each_bet_family([](const Experiment& experiment) { check_kernel_against_rules(*experiment.game, {65, 700}); });
}

TEST_CASE("Any round can be replayed, and a longer run extends a shorter one", "[conformance]") {
  for_each_game([](const Experiment& experiment) {
    const Game& game = *experiment.game;
    for (const std::uint64_t round : {std::uint64_t{0}, std::uint64_t{64}, std::uint64_t{333}, game.block_rounds()}) {
      INFO("round " << round);
      Tally extended = run(game, {.rounds = round, .seed = 5, .threads = 1}).total;
      game.tally_round(*draws_at_round(game, 5, round), round, extended);
      const Tally longer = run(game, {.rounds = round + 1, .seed = 5, .threads = 2}).total;
      CHECK(extended.counts == longer.counts);
      CHECK(extended.sums == longer.sums);
    }
  });
}

TEST_CASE("Every bet passes its own checks", "[conformance][heavy]") {
  for_each_bet_family([](const Experiment& experiment) {
    constexpr std::uint64_t rounds = 300'000;
    const Report report = simulate(experiment, {.rounds = rounds, .seed = 1}, {.alpha = 1e-5});
    const bool has_exact_return = experiment.model.measures.front().mean.has_value();
    CHECK(report.verdict != Verdict::fail);
    CHECK(check_named(report, "rtp").verdict == (has_exact_return ? Verdict::pass : Verdict::skipped));
    for (const char* name : {"rtp", "house_edge", "hit_frequency", "std_dev"}) {
      CHECK(metric_named(report, name).observed);
    }
    const auto add_count = [](std::uint64_t sum, const OutcomeRow& row) { return sum + row.count.value_or(0); };
    CHECK(std::accumulate(report.outcomes.begin(), report.outcomes.end(), std::uint64_t{0}, add_count) == rounds);
  });
}

// These figures define stream format 1. If they move, saved runs no longer resume.
TEST_CASE("The mapping from a seed to rounds is pinned", "[conformance]") {
  REQUIRE(stream_format == 1);
  const auto tally_of = [](const char* game) {
    return run(*built_in_experiment(game).game, {.rounds = 1'000'000, .seed = 42}).total;
  };
  const auto total = [&](const char* game, const char* measure) {
    return sample_of(measure_named(built_in_experiment(game).model, measure), tally_of(game)).sum;
  };
  CHECK(total("slot", "rtp") == 879'547);
  CHECK(total("slot", "hit_frequency") == 217'841);
  CHECK(total("craps", "win_probability") == 492'566);
  CHECK(total("craps", "rolls_per_round") == 3'376'261);
  const std::vector<std::uint64_t> bins = tally_of("roulette").counts;
  CHECK(std::vector{bins.at(0), bins.at(1), bins.at(17), bins.at(37)} ==
        std::vector<std::uint64_t>{26'244, 26'322, 26'301, 26'738});
}

}  // namespace longrun
