#include "engine/run/blocks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <chrono>
#include <map>
#include <mutex>
#include <optional>

#include "engine/support/text.hpp"
#include "engine/support/worker_pool.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/job.hpp"

namespace longrun {
namespace {

// This is long enough that handing in even a large tally costs little, and short enough to stop promptly.
constexpr auto batch_duration = std::chrono::milliseconds(20);

std::size_t segment_of(std::uint64_t block) { return static_cast<std::size_t>(std::bit_width(block)); }

// Finished blocks with no gap between them.
struct FinishedSpan {
  std::uint64_t end = 0;
  /// It has an entry only for the segments that the blocks fall in.
  std::map<std::size_t, Tally> tallies;

  void append(FinishedSpan& next) {
    end = next.end;
    tallies.merge(next.tallies);
    for (const auto& [segment, tally] : next.tallies) {
      tallies.at(segment).merge(tally);
    }
  }
};

// Hands out blocks in order and gathers their tallies. What follows an abandoned block is dropped, to leave no gap.
class BlockQueue {
 public:
  BlockQueue(const Job& job, const RunPlan& plan, const BlockRange& range, RunClock::time_point deadline)
      : job_(job),
        plan_(plan),
        empty_(job.empty_tally()),
        range_(range),
        deadline_(deadline),
        pool_(plan.threads, range.end - range.first),
        finished_{{range.first, {.end = range.first}}} {}

  Played play_all(const ResultListener& listen) {
    pool_.run([this](WorkerPool::Worker& worker) { work(worker); }, [&] { show_progress(listen); });
    FinishedSpan& first = finished_.at(range_.first);
    return {.end = first.end,
            .segments = segments_of(std::move(first.tallies)),
            .opening = std::move(opening_),
            .threads = pool_.size()};
  }

 private:
  [[nodiscard]] Segments segments_of(std::map<std::size_t, Tally> tallies) const {
    Segments segments;
    for (auto& [segment, tally] : tallies) {
      segments.resize(segment, empty_);
      segments.push_back(std::move(tally));
    }
    return segments;
  }

  void show_progress(const ResultListener& listen) {
    std::unique_lock lock(mutex_);
    const std::uint64_t rounds = rounds_done_ + rounds_under_way_;
    const Segments segments = listen ? segments_of(finished_.at(range_.first).tallies) : Segments();
    std::vector<Tally> opening = listen ? opening_ : std::vector<Tally>();
    lock.unlock();
    if (listen) {
      listen(sum_up(job_, plan_, range_.shard, segments, std::move(opening)));
    }
    if (plan_.on_progress) {
      plan_.on_progress(rounds);
    }
  }

  void work(WorkerPool::Worker& worker) {
    BlockWatch watch(plan_.stop, &rounds_under_way_);
    try {
      const std::unique_ptr<Kernel> kernel = job_.make_kernel(plan_.isa);
      std::uint64_t wanted = 1;
      const auto count_from = [&](std::uint64_t task) { return batch_length(range_.first + task, wanted); };
      while (const std::optional<TaskRange> tasks = worker.take(count_from)) {
        const TaskRange batch{.first = range_.first + tasks->first, .end = range_.first + tasks->end};
        const auto start = RunClock::now();
        Tally tally = empty_;
        std::vector<Tally> opening;
        for (std::uint64_t place = batch.first; place < batch.end; ++place) {
          const std::uint64_t block = range_.shard.block_at(place);
          const std::uint64_t rounds = std::min(job_.block_rounds(), plan_.rounds - (block * job_.block_rounds()));
          if (block == 0 && range_.shard.count == 1 && job_.keeps_doublings()) {
            opening = play_opening(job_, *kernel, plan_.seed, rounds, watch);
            tally.merge(play_after_opening(job_, *kernel, plan_.seed, opening, rounds, watch));
          } else {
            kernel->play({.seed = plan_.seed, .index = block}, rounds, tally, watch);
            tally.rounds += rounds;
          }
        }
        hand_in(batch, std::move(tally), std::move(opening), watch);
        const std::uint64_t played = batch.end - batch.first;
        wanted = RunClock::now() - start < batch_duration ? 2 * played : (played + 1) / 2;
      }
    } catch (const BlockAbandoned&) {
      watch.uncount_rounds();
    }
  }

  [[nodiscard]] std::uint64_t batch_length(std::uint64_t place, std::uint64_t wanted) const {
    if (plan_.stop.stop_requested() || (place > range_.first && RunClock::now() >= deadline_)) {
      return 0;
    }
    // Batches shrink towards the end, so that the threads finish together.
    const std::uint64_t fair_share = std::max<std::uint64_t>(1, (range_.end - place) / pool_.size() / 2);
    const std::uint64_t segment_end =
        range_.shard.places_below(std::uint64_t{1} << segment_of(range_.shard.block_at(place)));
    return std::min({wanted, fair_share, segment_end - place});
  }

  void hand_in(const TaskRange& batch, Tally tally, std::vector<Tally> opening, BlockWatch& watch) {
    const std::lock_guard lock(mutex_);
    if (batch.first == 0) {
      opening_ = std::move(opening);
    }
    watch.uncount_rounds();
    rounds_done_ += tally.rounds;
    FinishedSpan span{.end = batch.end};
    span.tallies.emplace(job_.keeps_doublings() ? segment_of(range_.shard.block_at(batch.first)) : 0, std::move(tally));
    if (const auto after = finished_.find(batch.end); after != finished_.end()) {
      span.append(after->second);
      finished_.erase(after);
    }
    if (FinishedSpan& before = std::prev(finished_.upper_bound(batch.first))->second; before.end == batch.first) {
      before.append(span);
    } else {
      finished_.emplace(batch.first, std::move(span));
    }
  }

  const Job& job_;
  const RunPlan& plan_;
  const Tally empty_;
  const BlockRange range_;
  const RunClock::time_point deadline_;
  WorkerPool pool_;

  std::mutex mutex_;
  std::uint64_t rounds_done_ = 0;
  std::atomic<std::uint64_t> rounds_under_way_ = 0;
  /// The spans go by their first places. A gap between two is a batch that a thread holds, so they are few.
  std::map<std::uint64_t, FinishedSpan> finished_;
  std::vector<Tally> opening_;
};

void check_plan(const RunPlan& plan) {
  if (plan.rounds > max_rounds) {
    throw InputError(fmt::format("a run has at most {} rounds", with_commas(max_rounds)));
  }
  if (plan.threads > max_threads) {
    throw InputError(fmt::format("a run has at most {} threads", with_commas(max_threads)));
  }
  parse_isa(isa_name(plan.isa));  // Throws for a set that this machine lacks.
}

// All threads share the run's count, so a thread adds to it only once its own has grown by about a hundredth.
std::uint64_t rounds_told(std::uint64_t counted) {
  const int dropped_bits = std::max(0, 57 - std::countl_zero(counted));
  return counted >> dropped_bits << dropped_bits;
}

}  // namespace

Played play_blocks(const Job& job, const RunPlan& plan, const BlockRange& range, RunClock::time_point deadline,
                   const ResultListener& listen) {
  check_plan(plan);
  return BlockQueue(job, plan, range, deadline).play_all(listen);
}

void BlockWatch::count_round() {
  if (rounds_under_way_ == nullptr) {
    return;
  }
  ++counted_;
  if (rounds_told(counted_) == counted_) {
    *rounds_under_way_ += counted_ - rounds_told(counted_ - 1);
  }
}

void BlockWatch::uncount_rounds() {
  if (counted_ > 0) {
    *rounds_under_way_ -= rounds_told(std::exchange(counted_, 0));
  }
}

void BlockWatch::abandon_if_late() {
  constexpr std::chrono::milliseconds time_to_finish(300);
  const auto now = std::chrono::steady_clock::now();
  stopped_at_ = stopped_at_.value_or(now);
  if (now - *stopped_at_ > time_to_finish) {
    throw BlockAbandoned();
  }
}

}  // namespace longrun
