// The mechanism for carried state, on a game whose long run is known.

#include <cmath>

#include "analysis/stats/dependence.hpp"
#include "games/session/round_source.hpp"
#include "longrun/analysis/simulation.hpp"
#include "longrun/engine/cycles.hpp"
#include "longrun/engine/errors.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/experiments.hpp"

namespace longrun {
namespace {

// A cycle lasts 1 to 40 rounds. A coin at its start says whether each of them pays the rounds that are left, or
// nothing.
class Countdown final : public Game {
 public:
  static constexpr std::uint32_t longest = 40;
  static constexpr double rtp = (longest + 2) / 6.0;

  struct State {
    std::uint32_t left = 0;
    bool pays = false;
    Cycle cycle;
  };

  explicit Countdown(bool is_unbroken) : is_unbroken_(is_unbroken) {}

  [[nodiscard]] std::size_t outcome_count() const override { return 1; }
  [[nodiscard]] std::uint64_t block_rounds() const override { return 32; }
  [[nodiscard]] TallyShape tally_shape() const override { return shape_; }
  [[nodiscard]] bool carries() const override { return true; }

  [[nodiscard]] std::any state_at(Block block, BlockWatch& watch) const override {
    if (is_unbroken_) {
      return Game::state_at(block, watch);
    }
    auto state = long_run_state<State>(*this, block, longest, [](const State& after) { return after.left == 0; });
    state.cycle = {};
    return state;
  }

  Round play(Draws& draws) const override {
    auto& state = draws.state<State>();
    if (state.left == 0) {
      state = {.left = 1 + draws.below(longest), .pays = draws.below(2) == 1};
    }
    --state.left;
    const std::uint64_t win = state.pays ? state.left + 1 : 0;
    state.cycle = state.cycle.after(win);
    return {.win = win};
  }

  void tally_round(Draws& draws, std::uint64_t round, Tally& tally) const override {
    const auto& state = draws.state<State>();
    const Cycle before = state.left > 0 ? state.cycle : Cycle();
    Game::tally_round(draws, round, tally);
    cycles_.add(tally, state.cycle, before);
  }

  [[nodiscard]] Model model() const {
    return {
        .outcomes = {{.name = "Any"}},
        .measures = {{.name = "rtp", .square_sum = win_square_sum, .mean = Exact::numeric(rtp), .cycles = cycles_}}};
  }

 private:
  bool is_unbroken_;
  TallyShape shape_ = Game::tally_shape();
  CycleSums cycles_{shape_, "cycles"};
};

Experiment countdown_experiment(bool is_unbroken) {
  const auto game = std::make_shared<Countdown>(is_unbroken);
  return {.game = game, .model = game->model()};
}

// The wins of one player, who starts from the reset and never leaves.
std::vector<std::uint64_t> wins_of_one_player(const Game& game, std::uint64_t seed, std::uint64_t rounds) {
  std::vector<std::uint64_t> wins;
  std::unique_ptr<Draws> draws = game.block_draws({.seed = seed});
  while (wins.size() < rounds) {
    wins.push_back(game.play(*draws).win);
    if (wins.size() % game.block_rounds() == 0) {
      draws = game.continue_in({.seed = seed, .index = wins.size() / game.block_rounds()}, *draws);
    }
  }
  return wins;
}

}  // namespace

TEST_CASE("Blocks shorter than a cycle lose nothing, on any threads", "[carry][threads]") {
  for (const bool is_unbroken : {false, true}) {
    const Experiment experiment = countdown_experiment(is_unbroken);
    const RunResult one = run(*experiment.game, {.rounds = 200'003, .seed = 3, .threads = 1});
    const RunResult three = run(Countdown(is_unbroken), {.rounds = 200'003, .seed = 3, .threads = 3});
    CHECK(one.total == three.total);
    CHECK(one.doublings == three.doublings);
    // Blocks that started from the reset would return over 7.5.
    CHECK(metric_named(analyse(experiment, {}, one), "rtp").observed.value_or(0) ==
          Approx(Countdown::rtp).margin(0.35));
    const LargestWin largest = one.total.largest;
    CHECK(experiment.game->play(*draws_at_round(*experiment.game, 3, largest.round)).win == largest.win);
  }
}

TEST_CASE("An unbroken run has the rounds of one player, in whatever order they are asked for", "[carry]") {
  const Countdown game(true);
  for (const std::uint64_t seed : {1U, 2U, 1U}) {
    const std::vector<std::uint64_t> wins = wins_of_one_player(game, seed, 500);
    for (const std::uint64_t round : {499U, 0U, 31U, 32U, 321U, 64U}) {
      CHECK(game.play(*draws_at_round(game, seed, round)).win == wins[round]);
    }
  }
}

TEST_CASE("A session starts from the reset, keeps its state past a block, and keeps its stake", "[carry]") {
  const MachineTable table(countdown_experiment(false));
  RoundSource source(table, best_isa());
  for (const std::uint64_t session : {0U, 1U, 1U}) {
    source.restart({}, session);
    for (const std::uint64_t win : wins_of_one_player(*table.experiment().game, seed_of_session({}, session), 200)) {
      REQUIRE(source.next(2).paid == static_cast<Money>(2 * win));
    }
  }
  CHECK_THROWS_AS(source.next(4), InputError);
}

TEST_CASE("Intervals hold the long run's return as often as they should", "[carry]") {
  const Experiment experiment = countdown_experiment(true);
  int held = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const Metric rtp = metric_named(simulate(experiment, {.rounds = 3000, .seed = seed, .threads = 1}), "rtp");
    const Interval interval = rtp.interval.value_or(Interval());
    held += interval.low <= Countdown::rtp && Countdown::rtp <= interval.high ? 1 : 0;
    CHECK(interval.high - interval.low < 6);
  }
  // Those of independent rounds would hold it about 70 times.
  CHECK(held >= 184);
  CHECK_FALSE(metric_named(simulate(experiment, {.rounds = 60, .threads = 1}), "rtp").interval);
}

TEST_CASE("A ratio of sums takes its error from cycles, which may lose", "[carry]") {
  TallyShape shape;
  const CycleSums sums(shape, "net");
  Tally tally = shape.empty_tally();
  for (int pair = 0; pair < 50; ++pair) {
    sums.add(tally, {.top = 5, .bottom = 1});
    sums.add(tally, {.top = 2, .bottom = 2}, {.top = 5, .bottom = 1});
    sums.add(tally, {.top = -6, .bottom = 2});
  }
  const Metric metric = estimate_ratio({}, sums, tally, ratio(1, 2), 0.95);
  CHECK(metric.observed == -0.5);
  CHECK(metric.standard_error.value_or(0) == Approx(1 / std::sqrt(99.0)));
  CHECK(metric.interval.value_or(Interval()).high == Approx(-0.5 + (1.984217 / std::sqrt(99.0))));
}

}  // namespace longrun
