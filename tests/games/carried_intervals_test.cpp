// How often the return's interval holds the long run's, in games that carry a state. scripts/check-coverage runs it.

#include <fmt/format.h>

#include <cmath>

#include "analysis/stats/tally_reader.hpp"
#include "longrun/games/ruleset.hpp"
#include "tests/library/scratch_folder.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/experiments.hpp"

namespace longrun {
namespace {

constexpr const char* refund_rules = R"(
  local won = game:draw(8) == 1
  carry.n = (won or carry.n == 9) and 0 or carry.n + 1
  return won and 4 or carry.n == 0 and 8 or 0)";

// One round in 1,000 starts a streak of 100 rounds on average, in which wins are five times as large.
constexpr const char* streak_rules = R"(
  if game:draw(carry.n == 1 and {99, 1} or {999, 1}) == 2 then carry.n = 1 - carry.n end
  return game:draw(3) == 1 and 2 + 8 * carry.n or 0)";

// A count of the rounds keeps the state from ever coming back, and so from being solved.
Experiment carrying_script(const std::string& rules, bool counts_rounds = false) {
  const ScratchFolder folder;
  const std::string text = fmt::format(
      "return {{ format = 1, carry = {{ n = 0, rounds = 0 }}, play = function(game, state, carry) {} {} end }}",
      counts_rounds ? "carry.rounds = carry.rounds + 1" : "", rules);
  return load_game(folder.write("game.lua", text).string())->experiment();
}

double exact_return_of(const Experiment& experiment) {
  return experiment.model.measures.front().mean.value_or(Exact()).value;
}

void measure_carried_coverage(const std::string& name, const Experiment& experiment, double truth, std::uint64_t rounds,
                              unsigned runs = 400) {
  const Measure& rtp = experiment.model.measures.front();
  double given = 0;
  double held = 0;
  double held_if_independent = 0;
  double alarms = 0;
  for (std::uint64_t seed = 0; seed < runs; ++seed) {
    Sample sample =
        sample_of(experiment.model, rtp, run(*experiment.game, {.rounds = rounds, .seed = seed, .threads = 1}).total);
    const auto holds = [&] {
      const Interval interval = estimate_mean(rtp, sample, 0.95).interval.value_or(Interval());
      return interval.low <= truth && truth <= interval.high ? 1 : 0;
    };
    given += estimate_mean(rtp, sample, 0.95).interval ? 1 : 0;
    held += holds();
    alarms += check_mean(rtp, sample, 0.05).p_value.value_or(1) <= 0.05 ? 1 : 0;
    sample.dependence.reset();
    held_if_independent += holds();
  }
  fmt::print("{}, {} rounds: {} intervals, {:.1f}% held ({:.1f}% as independent), {:.1f}% false alarms at 5%\n", name,
             rounds, given, 100 * held / given, 100 * held_if_independent / runs, 100 * alarms / runs);
  INFO(name << ", " << rounds << " rounds");
  CHECK(held >= (0.95 * given) - (0.6 * std::sqrt(given)));
  CHECK(alarms <= 0.08 * runs);
}

}  // namespace

TEST_CASE("Intervals of games that carry a state hold the long run's return", "[.][coverage]") {
  const Experiment refund = carrying_script(refund_rules);
  const Experiment streak = carrying_script(streak_rules);
  const Experiment& slot = built_in_experiment("slot-meter");
  for (const std::uint64_t rounds : {2000U, 20'000U}) {
    measure_carried_coverage("Refund", refund, exact_return_of(refund), rounds);
    measure_carried_coverage("Streak", streak, exact_return_of(streak), rounds);
    measure_carried_coverage("slot-meter", slot, exact_return_of(slot), rounds);
  }
  measure_carried_coverage("Streak, not solved", carrying_script(streak_rules, true), exact_return_of(streak), 20'000,
                           100);
}

}  // namespace longrun
