#include "longrun/engine/runner.hpp"

#include <algorithm>
#include <atomic>
#include <stdexcept>
#include <thread>

#include "engine/state/long_run.hpp"
#include "longrun/analysis/exact.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/game.hpp"
#include "tests/support/catch.hpp"

namespace longrun {
namespace {

// Small blocks, so that a short run has many. `on_block` is called from the workers as each block starts.
class SmallBlockGame final : public Game {
 public:
  [[nodiscard]] std::size_t outcome_count() const override { return 6; }
  [[nodiscard]] std::uint64_t block_rounds() const override { return 64; }

  Round play(Draws& draws) const override {
    ++plays;
    return {.outcome = draws.below(6), .win = draws.below(1000)};
  }

  [[nodiscard]] std::unique_ptr<Draws> block_draws(Block block) const override {
    on_block(block.index);
    return Game::block_draws(block);
  }

  std::function<void(std::uint64_t)> on_block = [](std::uint64_t /*index*/) {};
  mutable std::atomic<std::uint64_t> plays = 0;
};

Tally tally_round_by_round(const Game& game, std::uint64_t seed, std::uint64_t rounds) {
  Tally tally = game.empty_tally();
  for (; tally.rounds < rounds; ++tally.rounds) {
    const Round round = game.play(*draws_at_round(game, seed, tally.rounds));
    add_rounds(tally, round);
    tally.largest.offer({.win = round.win, .round = tally.rounds});
  }
  return tally;
}

// Block 3 goes on until the run is stopped, and block 20 stops it. Each other block adds its index to the one count.
class StallingJob final : public Job {
 public:
  explicit StallingJob(std::stop_source& stop) : stop_(stop) {}

  [[nodiscard]] TallyShape tally_shape() const override {
    TallyShape shape;
    shape.add_counts("indexes");
    return shape;
  }
  [[nodiscard]] std::uint64_t block_rounds() const override { return 1; }
  [[nodiscard]] std::unique_ptr<Kernel> make_kernel(Isa /*isa*/) const override {
    return std::make_unique<StallingKernel>(stop_);
  }

 private:
  struct StallingKernel final : Kernel {
    explicit StallingKernel(std::stop_source& source) : stop(source) {}

    void play(Block block, std::uint64_t /*rounds*/, Tally& tally, BlockWatch& watch) override {
      tally.counts.front() += block.index;
      while (block.index == 3) {
        watch.check_stop();
        std::this_thread::yield();
      }
      if (block.index == 20) {
        stop.request_stop();
      }
    }

    std::stop_source& stop;
  };

  std::stop_source& stop_;
};

TEST_CASE("a stop inside a block drops it and all that came after") {
  std::stop_source stop;
  const Tally total = run(StallingJob(stop), {.rounds = 1000, .threads = 3, .stop = stop.get_token()}).total;
  CHECK((total.rounds == 2 || total.rounds == 3));
  CHECK(total.counts.front() == total.rounds * (total.rounds - 1) / 2);
}

}  // namespace

TEST_CASE("A run is its rounds one by one, on any number of threads", "[runner]") {
  const SmallBlockGame game;
  for (const std::uint64_t rounds : {0U, 1U, 63U, 64U, 65U, 128U, 3001U}) {
    const Tally expected = tally_round_by_round(game, 7, rounds);
    for (const unsigned threads : {1U, 2U, 3U, 16U}) {
      CAPTURE(rounds, threads);
      const RunResult result = run(game, {.rounds = rounds, .seed = 7, .threads = threads});
      CHECK(result.total == expected);
      CHECK(result.complete);
      CHECK(result.threads == std::min<std::uint64_t>(threads, (rounds + 63) / 64));
    }
  }
  CHECK_FALSE(run(game, {.rounds = 100, .seed = 7}).total == run(game, {.rounds = 100, .seed = 8}).total);
}

TEST_CASE("The doublings are the totals of shorter runs", "[runner]") {
  const SmallBlockGame game;
  for (const std::uint64_t rounds : {16U, 17U, 64U, 65U, 1024U, 1025U, 5000U}) {
    CAPTURE(rounds);
    std::vector<Tally> expected;
    for (std::uint64_t shorter = 16; shorter < rounds; shorter *= 2) {
      expected.push_back(run(game, {.rounds = shorter, .seed = 3, .threads = 1}).total);
    }
    CHECK(run(game, {.rounds = rounds, .seed = 3, .threads = 4}).doublings == expected);
  }
}

TEST_CASE("The rules play no round twice for the doublings, unless the run is resumed", "[runner]") {
  for (const std::uint64_t rounds : {40U, 64U, 1000U}) {
    CAPTURE(rounds);
    const SmallBlockGame game;
    const RunResult whole = run(game, {.rounds = rounds, .seed = 3, .threads = 2});
    CHECK(game.plays.exchange(0) == rounds);

    RunState state{.seed = 3, .rounds = rounds};
    BlockExecutor executor;
    CHECK(continue_run(game, {}, state, executor, {}).doublings == whole.doublings);
    CHECK(game.plays == rounds);
    CHECK(continue_run(game, {}, state, executor, {}).doublings == whole.doublings);
  }
}

TEST_CASE("A stopped run is the start of the full one", "[runner]") {
  std::stop_source stop;
  SmallBlockGame game;
  game.on_block = [&](std::uint64_t index) {
    if (index == 100) {
      stop.request_stop();
    }
  };
  const RunResult stopped = run(game, {.rounds = max_rounds, .seed = 1, .threads = 4, .stop = stop.get_token()});
  CHECK_FALSE(stopped.complete);
  CHECK(stopped.total.rounds > 6400);
  const RunResult whole = run(game, {.rounds = stopped.total.rounds, .seed = 1, .threads = 1});
  CHECK(stopped.total == whole.total);
  CHECK(stopped.doublings == whole.doublings);

  CHECK(run(game, {.rounds = 1000, .stop = stop.get_token()}).total == game.empty_tally());
}

TEST_CASE("Progress never goes back, and may stop the run", "[runner]") {
  std::stop_source stop;
  std::vector<std::uint64_t> seen;
  const auto on_progress = [&](std::uint64_t rounds) {
    seen.push_back(rounds);
    if (seen.size() >= 2 && rounds > 0) {
      stop.request_stop();
    }
  };
  const RunResult result =
      run(SmallBlockGame(), {.rounds = max_rounds, .threads = 2, .stop = stop.get_token(), .on_progress = on_progress});
  REQUIRE(seen.size() >= 2);
  CHECK(std::ranges::is_sorted(seen));
  CHECK(seen.back() <= result.total.rounds);
}

TEST_CASE("An error ends the run, and the earliest block's is the one thrown", "[runner]") {
  SmallBlockGame game;
  game.on_block = [](std::uint64_t index) {
    if (index >= 37) {
      throw std::runtime_error("block " + std::to_string(index));
    }
  };
  for (const unsigned threads : {1U, 2U, 8U}) {
    CHECK_THROWS_WITH(run(game, {.rounds = max_rounds, .threads = threads}), "block 37");
  }
}

TEST_CASE("An error of the progress callback reaches the caller as it is", "[runner]") {
  const auto fail = [](std::uint64_t /*rounds*/) { throw std::system_error(EIO, std::generic_category(), "progress"); };
  CHECK_THROWS_AS(run(SmallBlockGame(), {.rounds = max_rounds, .threads = 1, .on_progress = fail}), std::system_error);
}

TEST_CASE("A plan past the limits is refused", "[runner]") {
  CHECK_THROWS_AS(run(SmallBlockGame(), {.rounds = max_rounds + 1}), InputError);
  CHECK_THROWS_AS(run(SmallBlockGame(), {.rounds = 1, .threads = max_threads + 1}), InputError);
}

TEST_CASE("Sums are exact with the largest wins over the most rounds", "[runner]") {
  const Round largest{.win = UINT64_MAX};
  Tally part = SmallBlockGame().empty_tally();
  add_rounds(part, largest, max_rounds / 20);
  add_rounds(part, largest, max_rounds / 20);
  Tally total = SmallBlockGame().empty_tally();
  for (int i = 0; i < 10; ++i) {
    total.merge(part);
  }
  const Integer win = UINT64_MAX;
  CHECK(total.counts.front() == max_rounds);
  CHECK(to_integer(total.sums[win_sum]) == win * max_rounds);
  CHECK(to_integer(total.sums[win_square_sum]) == win * win * max_rounds);
}

}  // namespace longrun
