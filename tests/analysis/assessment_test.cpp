// Reports on made-up tallies, at sizes that no test could play.

#include <cmath>

#include "analysis/stats/goodness_of_fit.hpp"
#include "analysis/stats/verdicts.hpp"
#include "longrun/engine/errors.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/experiments.hpp"

namespace longrun {
namespace {

Experiment jackpot_experiment() {
  const Fraction jackpot = ratio(1, 1'000'000'000);
  return {.model = make_model({{.name = "Loss", .pay = 0, .probability = Fraction(ratio(3, 5) - jackpot)},
                               {.name = "Win", .pay = 2, .probability = ratio(2, 5), .hit = true},
                               {.name = "Jackpot", .pay = 10'000'000, .probability = jackpot, .hit = true}})};
}

// Each outcome as often as expected, the first taking what rounding leaves over.
Tally expected_tally(const Model& model, std::uint64_t rounds) {
  Tally tally{.rounds = rounds};
  std::uint64_t left = rounds;
  for (const Outcome& outcome : model.outcomes) {
    left -= tally.counts.emplace_back(Integer(*outcome.probability->fraction * rounds).get_ui());
  }
  tally.counts.front() += left;
  return tally;
}

void check_figures_are_sane(const Report& report) {
  for (const Metric& metric : report.metrics) {
    INFO(metric.name);
    REQUIRE(metric.interval);
    CHECK(std::isfinite(*metric.standard_error + metric.interval->low + metric.interval->high));
    CHECK(metric.interval->low <= *metric.observed);
    CHECK(metric.interval->high >= *metric.observed);
  }
  for (const Check& check : report.checks) {
    INFO(check.name);
    CHECK(check.p_value.value_or(0) >= 0);
    CHECK(check.p_value.value_or(0) <= 1);
    CHECK(std::isfinite(check.detectable_error.value_or(0)));
  }
}

}  // namespace

TEST_CASE("The longest runs get the normal interval, and fail six deviations out", "[assessment]") {
  const Experiment experiment = jackpot_experiment();
  for (const std::uint64_t rounds : {max_rounds / 1000, max_rounds}) {
    CAPTURE(rounds);
    Tally tally = expected_tally(experiment.model, rounds);
    const Report report = analyse_tally(experiment, tally);
    CHECK(report.verdict == Verdict::pass);
    for (const Metric& metric : report.metrics) {
      INFO(metric.name);
      CHECK((metric.interval->high - metric.interval->low) / *metric.standard_error == Approx(3.92).epsilon(0.01));
    }
    const auto shift = static_cast<std::uint64_t>(6 * std::sqrt(0.24 * static_cast<double>(rounds)));
    tally.counts[0] -= shift;
    tally.counts[1] += shift;
    const Report shifted = analyse_tally(experiment, tally);
    CHECK(shifted.verdict == Verdict::fail);
    CHECK(*check_named(shifted, "hit_frequency").p_value == Approx(1.973e-9).epsilon(0.01));
  }
}

TEST_CASE("The most lopsided tallies give sane figures at every size", "[assessment]") {
  const Experiment experiment = jackpot_experiment();
  for (const std::uint64_t rounds : {2UL, 100UL, 10'000'000UL, 1'000'000'000'000UL, max_rounds}) {
    for (std::size_t only = 0; only < 3; ++only) {
      CAPTURE(rounds, only);
      Tally tally{.rounds = rounds, .counts = {0, 0, 0}};
      tally.counts[only] = rounds;
      const Report report = analyse_tally(experiment, tally);
      check_figures_are_sane(report);
      CHECK((report.verdict == Verdict::fail) == (rounds > 2 || only == 2));
    }
  }
}

TEST_CASE("A run too short to fail is inconclusive", "[assessment]") {
  const Experiment coin{.model = make_model({{.name = "Tails", .pay = 0, .probability = ratio(1, 2)},
                                             {.name = "Heads", .pay = 2, .probability = ratio(1, 2), .hit = true}})};
  CHECK(analyse_tally(coin, {.rounds = 0, .counts = {0, 0}}).verdict == Verdict::inconclusive);
  CHECK(analyse_tally(coin, {.rounds = 1, .counts = {0, 1}}).verdict == Verdict::inconclusive);
  CHECK(analyse_tally(coin, {.rounds = 20, .counts = {0, 20}}).verdict == Verdict::fail);
}

TEST_CASE("Pearson's test has its textbook value, and one impossible outcome fails it", "[assessment]") {
  const Check check =
      check_fit("fit", {{.count = 5100, .probability = 0.5}, {.count = 4900, .probability = 0.5}}, 0.001, "side");
  CHECK(*check.statistic == Approx(4));
  CHECK(*check.p_value == Approx(0.04550026));
  CHECK(check_fit("fit", {{.count = 99, .probability = 1}, {.count = 1}}, 0.001, "side").p_value == 0.0);
}

TEST_CASE("A small sample can fail the fit at a level that Monte Carlo cannot reach", "[assessment]") {
  // Exactly, 2 in 2^30.
  const Check check =
      check_fit("fit", {{.count = 30, .probability = 0.5}, {.count = 0, .probability = 0.5}}, 1e-8, "side");
  CHECK(*check.p_value <= 1e-8);
  CHECK(*check.p_value >= std::pow(2, -29));
}

TEST_CASE("Holm's correction steps down through a report and its parts", "[assessment]") {
  Report report;
  report.checks = {{.p_value = 0.04}, {.p_value = 0.03}, {}};
  report.parts.emplace_back().checks = {{.p_value = 0.01}};
  judge(report, 0.05);
  CHECK(*report.parts[0].checks[0].adjusted_p_value == Approx(0.03));
  CHECK(*report.checks[1].adjusted_p_value == Approx(0.06));
  CHECK(*report.checks[0].adjusted_p_value == Approx(0.06));
  CHECK(report.checks[1].verdict == Verdict::pass);
  CHECK(report.checks[2].verdict == Verdict::skipped);
  CHECK(report.verdict == Verdict::fail);
}

TEST_CASE("A precision gives its rounds from the exact variance", "[assessment]") {
  const Model& slot = built_in_experiment("slot").model;
  const double variance = (5752.0 / 216) - (64.0 / 81);
  CHECK(static_cast<double>(rounds_for_precision(slot, 0.001, 0.95)) == Approx(variance * 1959.964 * 1959.964));
  CHECK_THROWS_AS(rounds_for_precision(slot, 1e-12, 0.95), InputError);
}

}  // namespace longrun
