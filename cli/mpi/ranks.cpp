#include "cli/mpi/ranks.hpp"

#include <algorithm>
#include <cmath>
#include <csignal>
#include <numeric>

#include "cli/interrupt.hpp"
#include "cli/mpi/messages.hpp"
#include "games/run/task.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::cli {
namespace {

// mpirun gives its ranks one second between SIGTERM and SIGKILL.
constexpr double deal_microseconds = 500'000;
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

Played carry_out(const Record& order, const Job& job, unsigned own_threads) {
  const auto threads = static_cast<unsigned>(order.number("threads"));
  const std::string isa = order.text("isa");
  return play_blocks(job,
                     {.rounds = order.number("rounds"),
                      .seed = order.number("seed"),
                      .threads = threads == 0 ? own_threads : threads,
                      .isa = isa.empty() ? best_isa() : parse_isa(isa)},
                     {.shard = {.index = order.number("shard"), .count = order.number("shards")},
                      .first = order.number("first"),
                      .end = order.number("end")},
                     {.stop = &stop_on_signal()});
}

}  // namespace

RankExecutor::~RankExecutor() {
  for (unsigned rank = 1; rank < blocks_a_deal_.size(); ++rank) {
    send_record(static_cast<int>(rank), {});
  }
}

void RankExecutor::send_spec(const std::string& spec) {
  for (unsigned rank = 1; rank < ranks(); ++rank) {
    send_record(static_cast<int>(rank), Record().put("recipe", spec));
  }
}

std::vector<BlockRange> RankExecutor::deal(const BlockRange& left) const {
  const double wanted = std::accumulate(blocks_a_deal_.begin(), blocks_a_deal_.end(), 0.0);
  const double scale = std::min(1.0, static_cast<double>(left.end - left.first) / wanted);
  std::vector<BlockRange> hands;
  std::uint64_t first = left.first;
  for (const double blocks : blocks_a_deal_) {
    hands.push_back({.shard = left.shard,
                     .first = first,
                     .end = std::min(left.end, first + static_cast<std::uint64_t>(std::ceil(blocks * scale)))});
    first = hands.back().end;
  }
  return hands;
}

Played RankExecutor::play_deal(const Job& job, const RunPlan& plan, const BlockRange& left, const RunControl& control) {
  const std::vector<BlockRange> hands = deal(left);
  for (unsigned rank = 1; rank < ranks(); ++rank) {
    send_record(static_cast<int>(rank), order_of(plan, hands[rank]));
  }
  std::vector<Record> answers{answer_of([&] { return carry_out(order_of(plan, hands.front()), job, threads_); })};
  for (unsigned rank = 1; rank < ranks(); ++rank) {
    answers.push_back(receive_record(static_cast<int>(rank)));
  }
  Played played{.end = left.first};
  // What follows a rank that was stopped part-way would leave a gap, and is dropped.
  for (unsigned rank = 0; rank < ranks() && played.end == hands[rank].first; ++rank) {
    const Record& answer = answers[rank];
    throw_if_failed(answer);
    merge_segments(played.segments, answer.segments("segment"));
    played.end = answer.number("end");
    played.threads += static_cast<unsigned>(answer.number("threads"));
    if (const auto blocks = static_cast<double>(played.end - hands[rank].first); blocks > 0) {
      const double at_this_speed = blocks * deal_microseconds / static_cast<double>(answer.number("microseconds") + 1);
      const auto one_a_thread = static_cast<double>(answer.number("threads"));
      blocks_a_deal_[rank] =
          std::clamp(at_this_speed, 2 * one_a_thread, fastest_growth * std::max(blocks, blocks_a_deal_[rank]));
    }
    if (played.end < hands[rank].end && (control.stop == nullptr || !control.stop->load())) {
      // A signal to any rank stops the whole run.
      std::raise(SIGTERM);
    }
  }
  return played;
}

Played RankExecutor::play(const Job& job, const RunPlan& plan, const BlockRange& range, const RunControl& control,
                          RunClock::time_point deadline) {
  Played total{.end = range.first};
  bool goes_on = true;
  while (goes_on) {
    const Played played = play_deal(job, plan, {.shard = range.shard, .first = total.end, .end = range.end}, control);
    merge_segments(total.segments, played.segments);
    total.end = played.end;
    total.threads = std::max(total.threads, played.threads);
    if (control.on_progress) {
      control.on_progress(rounds_in(total.segments));
    }
    goes_on = total.end < range.end && RunClock::now() < deadline && (control.stop == nullptr || !control.stop->load());
  }
  return total;
}

void serve_rank_zero(unsigned threads) {
  stop_on_signal();
  std::string spec;
  std::unique_ptr<Task> task;
  std::unique_ptr<KernelPool> job;
  for (Record order = receive_record(0); !order.bytes().empty(); order = receive_record(0)) {
    if (order.has("recipe")) {
      spec = order.text("recipe");
      continue;
    }
    send_record(0, answer_of([&] {
                  if (!job) {
                    task = prepare(run_spec_of_bytes(spec));
                    job = std::make_unique<KernelPool>(task->job());
                  }
                  return carry_out(order, *job, threads);
                }));
  }
}

}  // namespace longrun::cli
