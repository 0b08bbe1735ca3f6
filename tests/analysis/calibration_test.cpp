// Many seeded runs, to show that the checks and intervals keep their word.

#include <cmath>
#include <map>

#include "analysis/stats/distributions.hpp"
#include "analysis/stats/measures.hpp"
#include "analysis/stats/sum_distribution.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/experiments.hpp"

namespace longrun {
namespace {

// A count of events is too high for its promised rate if chance would give it less often than this.
constexpr double too_unlikely = 1e-4;

// Draws from another source, with `value` made heavier by `extra` of all draws.
class LoadedDraws final : public Draws {
 public:
  LoadedDraws(Block block, std::uint32_t value, double extra, unsigned every)
      : source_(Stream(block)), value_(value), threshold_(static_cast<std::uint32_t>(extra * scale)), every_(every) {}

  std::uint32_t below(std::uint32_t range) override {
    return ++calls_ % every_ == 0 && source_.below(scale) < threshold_ ? value_ : source_.below(range);
  }

 private:
  static constexpr std::uint32_t scale = 1U << 30U;

  StreamDraws source_;
  std::uint32_t value_;
  std::uint32_t threshold_;
  unsigned every_;
  unsigned calls_ = 0;
};

// The fair game's rules on draws of which every `every`th is loaded.
Tally play_loaded(const Game& game, std::uint64_t rounds, LoadedDraws draws) {
  Tally tally = game.empty_tally();
  for (; tally.rounds < rounds; ++tally.rounds) {
    game.tally_round(draws, tally.rounds, tally);
  }
  return tally;
}

Tally play_fairly(const Experiment& experiment, std::uint64_t rounds, std::uint64_t seed) {
  return run(*experiment.game, {.rounds = rounds, .seed = seed, .threads = 1}).total;
}

// The fruit slot's model with one prize changed.
Experiment slot_paying(int old_pay, int new_pay) {
  Experiment slot = built_in_experiment("slot");
  std::vector<Outcome> outcomes = slot.model.outcomes;
  std::ranges::find(outcomes, Fraction(old_pay), &Outcome::pay)->pay = new_pay;
  slot.model = make_model(outcomes);
  slot.claims.clear();
  return slot;
}

}  // namespace

TEST_CASE("A correct game fails no more often than alpha, and its intervals cover", "[calibration][heavy]") {
  constexpr std::uint64_t runs = 300;
  const CheckOptions options{.alpha = 0.1, .confidence = 0.9};
  const auto [game, bet] =
      GENERATE(table<std::string, std::string>({{"slot", ""}, {"craps", "pass"}, {"roulette", "straight:17"}}));
  const std::uint64_t rounds = GENERATE(100U, 10'000U, 1'000'000U);
  CAPTURE(game, rounds);
  const Experiment& experiment = built_in_experiment(game, bet);
  std::uint64_t failures = 0;
  std::map<std::string, std::uint64_t> misses;
  for (std::uint64_t seed = 0; seed < runs; ++seed) {
    const Report report = analyse_tally(experiment, play_fairly(experiment, rounds, seed), options);
    failures += report.verdict == Verdict::fail ? 1U : 0U;
    for (const Metric& metric : report.metrics) {
      const bool covers = metric.interval->low <= metric.exact->value && metric.exact->value <= metric.interval->high;
      misses[metric.name] += covers ? 0U : 1U;
    }
  }
  CAPTURE(failures);
  CHECK(binomial_at_least(failures, runs, options.alpha) > too_unlikely);
  CHECK(failures > 0);
  for (const auto& [metric, missed] : misses) {
    CAPTURE(metric, missed);
    CHECK(binomial_at_least(missed, runs, 1 - options.confidence) > too_unlikely);
  }
  // In a long run the interval must also be no wider than it need be.
  if (rounds == 1'000'000) {
    CHECK(binomial_at_most(misses.at("rtp"), runs, 1 - options.confidence) > too_unlikely);
  }
}

TEST_CASE("The return's check keeps a level of 0.001 on short runs, where a z-test does not", "[calibration][heavy]") {
  constexpr std::uint64_t runs = 100'000;
  constexpr std::uint64_t rounds = 100;
  constexpr double level = 0.001;
  const Experiment& slot = built_in_experiment("slot");
  const Measure& rtp = slot.model.measures.front();
  const SumDistribution sums(rtp.distribution, rounds);
  const std::unique_ptr<Kernel> kernel = slot.game->make_kernel(best_isa());
  const double z_limit = normal_upper_quantile(level / 2) * std::sqrt(rounds * rtp.variance->value);
  std::uint64_t failures = 0;
  std::uint64_t z_failures = 0;
  for (std::uint64_t seed = 0; seed < runs; ++seed) {
    const double paid = sample_of(rtp, play_block(*slot.game, *kernel, {.seed = seed}, rounds)).sum.get_d();
    const double excess = paid - (rounds * rtp.mean->value);
    failures += sums.p_value(excess) <= level ? 1U : 0U;
    z_failures += std::abs(excess) > z_limit ? 1U : 0U;
  }
  CAPTURE(failures, z_failures);
  CHECK(binomial_at_least(failures, runs, level) > too_unlikely);
  CHECK(binomial_at_least(z_failures, runs, 5 * level) < too_unlikely);
}

TEST_CASE("One wrong pay is caught", "[calibration][heavy]") {
  const Experiment faulty = slot_paying(2, 3);
  const Report report = simulate(faulty, {.rounds = 20'000'000, .seed = 1}, {.against = &built_in_experiment("slot")});
  CHECK(check_named(report, "rtp").verdict == Verdict::fail);
  CHECK(check_named(report, "hit_frequency").verdict == Verdict::pass);
}

TEST_CASE("A pay that the other game never makes is caught at once", "[calibration]") {
  const Report report =
      simulate(slot_paying(1, 4), {.rounds = 50, .seed = 1}, {.against = &built_in_experiment("slot")});
  CHECK(check_named(report, "pays").verdict == Verdict::fail);
}

TEST_CASE("One loaded die is caught", "[calibration][heavy]") {
  const Experiment& craps = built_in_experiment("craps");
  const auto verdict_with = [&](double extra_sixes) {
    return analyse_tally(craps, play_loaded(*craps.game, 500'000, LoadedDraws({.seed = 1}, 5, extra_sixes, 2))).verdict;
  };
  CHECK(verdict_with(0) == Verdict::pass);
  CHECK(verdict_with(0.02) == Verdict::fail);
}

TEST_CASE("A bin 2% heavy is caught in ten million spins, and named", "[calibration][heavy]") {
  const Experiment& wheel = built_in_experiment("roulette");
  constexpr std::uint64_t spins = 10'000'000;
  constexpr std::uint64_t runs = 20;
  const auto extra = static_cast<std::uint64_t>(spins * 0.02 / 38.02);
  std::uint64_t caught = 0;
  for (std::uint64_t seed = 0; seed < runs; ++seed) {
    Tally tally = play_fairly(wheel, spins - extra, seed);
    tally.counts.at(17) += extra;
    tally.rounds = spins;
    const Report report = analyse_tally(wheel, tally);
    const Check& check = check_named(report, "uniformity");
    caught += check.verdict == Verdict::fail && check.detail.find("'17' came up") != std::string::npos ? 1U : 0U;
  }
  CHECK(caught >= runs - 1);
}

TEST_CASE("An error in a mean as large as a pass says it would show is shown nine times in ten",
          "[calibration][heavy]") {
  constexpr std::uint64_t runs = 400;
  constexpr double level = 0.001;
  const auto [bet, name, draw] = GENERATE(table<std::string, std::string, std::uint32_t>(
      {{"red", "rtp", 1}, {"straight:17", "rtp", 17}, {"five", "hit_frequency", 1}}));
  const std::uint64_t rounds = GENERATE(30U, 1000U, 10'000U);
  CAPTURE(bet, name, rounds);
  const Experiment& wheel = built_in_experiment("roulette", bet);
  const Measure& measure = measure_named(wheel.model, name);
  const auto check_with = [&, bin = draw](double extra, std::uint64_t seed) {
    const Tally tally = play_loaded(*wheel.game, rounds, LoadedDraws({.seed = seed}, bin, extra, 1));
    return check_mean(measure, sample_of(measure, tally), level);
  };
  // The share of spins to steer into a winning bin, for that error in the mean.
  const double extra = *check_with(0, 0).detectable_error / (measure.by_outcome.at(draw).get_d() - measure.mean->value);
  std::uint64_t missed = 0;
  for (std::uint64_t seed = 0; seed < runs; ++seed) {
    missed += check_with(extra, seed).p_value > level ? 1U : 0U;
  }
  CAPTURE(missed);
  CHECK(binomial_at_least(missed, runs, 0.1) > 0.01);
  // Nor is the figure needlessly large, once the run is long enough for fine steps.
  CHECK((rounds < 1000 || missed > runs / 40));
}

TEST_CASE("A bin as heavy as a pass says it would show is shown nine times in ten", "[calibration][heavy]") {
  const auto [spins, runs] = GENERATE(table<std::uint64_t, std::uint64_t>({{1000, 30}, {40'000, 400}}));
  const Experiment& wheel = built_in_experiment("roulette");
  const auto check_with = [&, rounds = spins](double extra, std::uint64_t seed) {
    const Report report =
        analyse_tally(wheel, play_loaded(*wheel.game, rounds, LoadedDraws({.seed = seed}, 0, extra, 1)));
    return Check(check_named(report, "uniformity"));
  };
  const double extra = *check_with(0, 0).detectable_error / 37;
  std::uint64_t missed = 0;
  for (std::uint64_t seed = 0; seed < runs; ++seed) {
    missed += check_with(extra, seed).verdict == Verdict::fail ? 0U : 1U;
  }
  CAPTURE(spins, missed);
  CHECK(binomial_at_least(missed, runs, 0.1) > 0.01);
}

}  // namespace longrun
