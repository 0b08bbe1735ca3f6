#include "longrun/games/runs.hpp"

#include <array>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "../support/catch.hpp"
#include "longrun/analysis/writers.hpp"
#include "longrun/engine/errors.hpp"
#include "scratch_folder.hpp"

namespace longrun {
namespace {

std::string result_of(Report report) {
  report.execution.clear();
  return to_json(report);
}

// The game is in no file, so a checkpoint has to carry it.
RunRequest changed_slot_run() {
  RunRequest request{.game = GameDefinition::load("slot"), .rounds = (5 * default_block_rounds) + 7};
  request.game.set("patterns[0].pay", 40).remove("claims");
  return request;
}

SessionRequest martingale_sessions() {
  return {.game = GameDefinition::load("roulette"),
          .strategies = {StrategyScript::load("martingale")},
          .bankroll = 7,
          .goal = 8,
          .sessions = 1000};
}

// The two ends of a cluster whose ranks are threads.
class ThreadLink {
 public:
  class End final : public Cluster {
   public:
    End(ThreadLink& link, unsigned rank) : link_(link), rank_(rank) {}

    [[nodiscard]] unsigned ranks() const override { return 2; }
    [[nodiscard]] unsigned threads() const override { return 1; }

    void send(unsigned rank, const std::string& message) override {
      const std::scoped_lock lock(link_.mutex_);
      link_.inboxes_.at(rank).push_back(message);
      link_.arrived_.notify_all();
    }

    std::string receive(unsigned /*rank*/) override {
      std::deque<std::string>& inbox = link_.inboxes_.at(rank_);
      std::unique_lock lock(link_.mutex_);
      link_.arrived_.wait(lock, [&] { return !inbox.empty(); });
      std::string message = inbox.front();
      inbox.pop_front();
      return message;
    }

   private:
    ThreadLink& link_;
    unsigned rank_;
  };

  explicit ThreadLink(const std::stop_token& stop) : thread_([this, stop] { work_for_cluster(worker_, stop); }) {}
  ThreadLink(const ThreadLink&) = delete;
  ThreadLink& operator=(const ThreadLink&) = delete;
  ~ThreadLink() {
    dismiss_cluster(leader_);
    thread_.join();
  }

  Cluster* leader() { return &leader_; }

 private:
  std::mutex mutex_;
  std::condition_variable arrived_;
  std::array<std::deque<std::string>, 2> inboxes_;
  End leader_{*this, 0};
  End worker_{*this, 1};
  std::thread thread_;
};

TEST_CASE("a run, plain or live, is the simulation of its game", "[library]") {
  const RunRequest request = changed_slot_run();
  const RunPlan plan{.rounds = request.rounds.value(), .seed = 5};
  const Experiment experiment = request.game.rules()->experiment();
  const Report report = run_game(request, {.seed = 5});
  CHECK(find_metric(report, "rtp")->exact.value().fraction == ratio(192 - 30, 216));
  CHECK(result_of(report) == result_of(simulate(experiment, plan)));

  std::vector<ReturnEstimate> last;
  CHECK(result_of(simulate_live(experiment, plan, [&](const auto& estimates) { last = estimates; })) ==
        result_of(report));
  REQUIRE_FALSE(last.empty());
  CHECK(last.back().rounds == plan.rounds);
  CHECK(last.back().rtp == find_metric(report, "rtp")->observed);
}

TEST_CASE("a resumed run and merged shards equal a run in one piece", "[library]") {
  const ScratchFolder folder;
  const RunRequest request = changed_slot_run();
  const std::string whole = result_of(run_game(request, {.seed = 5}));

  RunRequest shorter = request;
  shorter.rounds = 2 * default_block_rounds;
  run_game(shorter, {.seed = 5, .checkpoint = folder.path("run")});
  std::vector<std::array<std::uint64_t, 2>> progress;
  const auto record = [&](std::uint64_t done, std::uint64_t total) { progress.push_back({done, total}); };
  CHECK(result_of(run_game(request, {.checkpoint = folder.path("run"), .on_progress = record})) == whole);
  const std::uint64_t left = (3 * default_block_rounds) + 7;
  CHECK(progress.front() == std::array<std::uint64_t, 2>{0, left});
  CHECK(progress.back() == std::array{left, left});

  run_game(request, {.seed = 5, .checkpoint = folder.path("1"), .shard = RunShard{.number = 1, .count = 2}});
  run_game(request, {.seed = 5, .checkpoint = folder.path("2"), .shard = RunShard{.number = 2, .count = 2}});
  CHECK(result_of(merge_checkpoints({folder.path("2"), folder.path("1")})) == whole);
  CHECK_THROWS_WITH(merge_checkpoints({folder.path("2")}), ContainsSubstring("missing: 1"));
  CHECK_THROWS_WITH(run_game({.game = GameDefinition::load("slot")}, {.checkpoint = folder.path("run")}),
                    ContainsSubstring("another run"));
}

TEST_CASE("sessions are solved and simulated", "[library]") {
  // A bankroll of 7 covers three bets, and any win reaches the goal.
  const Report report = run_sessions(martingale_sessions(), {.seed = 1});
  CHECK(find_metric(report, "ruin_probability")->exact.value().value == Approx(1000.0 / 6859));
  CHECK(report.verdict == Verdict::pass);
}

TEST_CASE("a cluster plays one run after another, with the results of one process", "[library]") {
  std::stop_source stop_worker;
  ThreadLink link(stop_worker.get_token());
  const Report report = run_game(changed_slot_run(), {.seed = 5, .cluster = link.leader()});
  CHECK(find_field(report.execution, "ranks") == Cell(std::int64_t{2}));
  CHECK(result_of(report) == result_of(run_game(changed_slot_run(), {.seed = 5})));
  CHECK(result_of(run_sessions(martingale_sessions(), {.seed = 1, .cluster = link.leader()})) ==
        result_of(run_sessions(martingale_sessions(), {.seed = 1})));

  stop_worker.request_stop();
  CHECK(find_field(run_game(changed_slot_run(), {.cluster = link.leader()}).run, "complete") == Cell(false));
}

TEST_CASE("a bad request names its option", "[library]") {
  const GameDefinition game = GameDefinition::load("craps");
  const std::vector strategies{StrategyScript::load("flat")};
  CHECK_THROWS_WITH(run_game({.game = game, .rounds = 0}), ContainsSubstring("`rounds` cannot be 0"));
  CHECK_THROWS_WITH(run_game({.game = game, .precision = -1}), ContainsSubstring("`precision`"));
  CHECK_THROWS_WITH(run_game({.game = game}, {.threads = max_threads + 1}), ContainsSubstring("`threads`"));
  CHECK_THROWS_WITH(run_game({.game = game}, {.shard = RunShard{.count = 0}}), ContainsSubstring("`shard` cannot"));
  CHECK_THROWS_WITH(run_game({.game = game}, {.checkpoint_every = 1}), ContainsSubstring("`checkpoint_every`"));
  CHECK_THROWS_WITH(run_game({}), ContainsSubstring("'game' is missing"));
  CHECK_THROWS_WITH(run_sessions({.game = game, .max_shooters = 0}), ContainsSubstring("`max_shooters`"));
  CHECK_THROWS_WITH(run_sessions({.game = game, .strategies = strategies, .unit = UINT64_MAX}),
                    ContainsSubstring("`unit`"));
  CHECK_THROWS_AS(merge_checkpoints({}), InputError);
}

}  // namespace
}  // namespace longrun
