#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/state/record.hpp"
#include "games/run/task.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

// mpirun gives its ranks one second between SIGTERM and SIGKILL.
constexpr double batch_microseconds = 500'000;
constexpr double fastest_growth = 16;

// A rank's answer: what it played and how long that took, or else why it could not.
template <class Work>
Record answer_of(Work work) {
  try {
    const auto start = RunClock::now();
    const Played played = work();
    const auto microseconds = std::chrono::duration_cast<std::chrono::microseconds>(RunClock::now() - start).count();
    return Record()
        .put("end", played.end)
        .put("threads", std::uint64_t{played.threads})
        .put("microseconds", static_cast<std::uint64_t>(microseconds))
        .put("segment", played.segments);
  } catch (const InputError& error) {
    return Record().put("bad_input", error.what());
  } catch (const std::exception& error) {
    return Record().put("failure", error.what());
  }
}

void throw_if_failed(const Record& answer) {
  if (answer.has("bad_input")) {
    throw InputError(answer.text("bad_input"));
  }
  if (answer.has("failure")) {
    throw SystemError(answer.text("failure"));
  }
}

Record order_of(const RunPlan& plan, const BlockRange& range) {
  // Left at the best, each rank picks its own best: the machines may differ.
  return Record()
      .put("seed", plan.seed)
      .put("rounds", plan.rounds)
      .put("threads", std::uint64_t{plan.threads})
      .put("isa", std::string(plan.isa == best_isa() ? "" : isa_name(plan.isa)))
      .put("shard", range.shard.index)
      .put("shards", range.shard.count)
      .put("first", range.first)
      .put("end", range.end);
}

Played play_order(const Record& order, const Job& job, unsigned own_threads, const std::stop_token& stop) {
  const auto threads = static_cast<unsigned>(order.number("threads"));
  const std::string isa = order.text("isa");
  return play_blocks(job,
                     {.rounds = order.number("rounds"),
                      .seed = order.number("seed"),
                      .threads = threads == 0 ? own_threads : threads,
                      .isa = isa.empty() ? best_isa() : parse_isa(isa),
                      .stop = stop},
                     {.shard = {.index = order.number("shard"), .count = order.number("shards")},
                      .first = order.number("first"),
                      .end = order.number("end")});
}

// It gives each rank about half a second of consecutive blocks at a time, sized by that rank's last speed. What has
// been played is then always the start of the run, so any number of ranks can resume it.
class ClusterExecutor final : public BlockExecutor {
 public:
  explicit ClusterExecutor(Cluster& cluster) : cluster_(cluster), batch_blocks_(cluster.ranks(), 1) {}

  void send_spec(const std::string& spec) override {
    for (unsigned rank = 1; rank < cluster_.ranks(); ++rank) {
      cluster_.send(rank, Record().put("spec", spec).bytes());
    }
  }

  Played play(const Job& job, const RunPlan& plan, const BlockRange& range, RunClock::time_point deadline) override;

  [[nodiscard]] bool is_stopped(const RunPlan& plan) const override {
    return rank_stopped_ || BlockExecutor::is_stopped(plan);
  }

 private:
  [[nodiscard]] std::vector<BlockRange> next_batches(const BlockRange& left) const;
  Played play_batches(const Job& job, const RunPlan& plan, const BlockRange& left);

  Cluster& cluster_;
  std::vector<double> batch_blocks_;
  bool rank_stopped_ = false;
};

std::vector<BlockRange> ClusterExecutor::next_batches(const BlockRange& left) const {
  const double wanted = std::accumulate(batch_blocks_.begin(), batch_blocks_.end(), 0.0);
  const double scale = std::min(1.0, static_cast<double>(left.end - left.first) / wanted);
  std::vector<BlockRange> batches;
  std::uint64_t first = left.first;
  for (const double blocks : batch_blocks_) {
    batches.push_back({.shard = left.shard,
                       .first = first,
                       .end = std::min(left.end, first + static_cast<std::uint64_t>(std::ceil(blocks * scale)))});
    first = batches.back().end;
  }
  return batches;
}

Played ClusterExecutor::play_batches(const Job& job, const RunPlan& plan, const BlockRange& left) {
  const std::vector<BlockRange> batches = next_batches(left);
  for (unsigned rank = 1; rank < cluster_.ranks(); ++rank) {
    cluster_.send(rank, order_of(plan, batches[rank]).bytes());
  }
  std::vector<Record> answers{
      answer_of([&] { return play_order(order_of(plan, batches.front()), job, cluster_.threads(), plan.stop); })};
  for (unsigned rank = 1; rank < cluster_.ranks(); ++rank) {
    answers.emplace_back(cluster_.receive(rank));
  }
  Played played{.end = left.first};
  // What follows a rank that was stopped part-way would leave a gap, and is dropped.
  for (unsigned rank = 0; rank < cluster_.ranks() && played.end == batches[rank].first; ++rank) {
    const Record& answer = answers[rank];
    throw_if_failed(answer);
    merge_segments(played.segments, answer.segments("segment"));
    played.end = answer.number("end");
    played.threads += static_cast<unsigned>(answer.number("threads"));
    if (const auto blocks = static_cast<double>(played.end - batches[rank].first); blocks > 0) {
      const double at_this_speed = blocks * batch_microseconds / static_cast<double>(answer.number("microseconds") + 1);
      const auto one_a_thread = static_cast<double>(answer.number("threads"));
      batch_blocks_[rank] =
          std::clamp(at_this_speed, 2 * one_a_thread, fastest_growth * std::max(blocks, batch_blocks_[rank]));
    }
    if (played.end < batches[rank].end && !is_stopped(plan)) {
      rank_stopped_ = true;
      cluster_.on_rank_stopped();
    }
  }
  return played;
}

Played ClusterExecutor::play(const Job& job, const RunPlan& plan, const BlockRange& range,
                             RunClock::time_point deadline) {
  Played total{.end = range.first};
  bool goes_on = true;
  while (goes_on) {
    const Played played = play_batches(job, plan, {.shard = range.shard, .first = total.end, .end = range.end});
    merge_segments(total.segments, played.segments);
    total.end = played.end;
    total.threads = std::max(total.threads, played.threads);
    if (plan.on_progress) {
      plan.on_progress(rounds_in(total.segments));
    }
    goes_on = total.end < range.end && RunClock::now() < deadline && !is_stopped(plan);
  }
  return total;
}

}  // namespace

std::unique_ptr<BlockExecutor> make_cluster_executor(Cluster& cluster) {
  return std::make_unique<ClusterExecutor>(cluster);
}

void work_for_cluster(Cluster& cluster, const std::stop_token& stop) {
  std::string spec;
  std::unique_ptr<Task> task;
  std::unique_ptr<KernelPool> job;
  for (std::string message = cluster.receive(0); !message.empty(); message = cluster.receive(0)) {
    const Record order(message);
    if (order.has("spec")) {
      spec = order.text("spec");
      job.reset();
      continue;
    }
    const Record answer = answer_of([&] {
      if (!job) {
        task = prepare(run_spec_of_bytes(spec));
        job = std::make_unique<KernelPool>(task->job());
      }
      return play_order(order, *job, cluster.threads(), stop);
    });
    cluster.send(0, answer.bytes());
  }
}

void dismiss_cluster(Cluster& cluster) {
  for (unsigned rank = 1; rank < cluster.ranks(); ++rank) {
    cluster.send(rank, "");
  }
}

}  // namespace longrun
