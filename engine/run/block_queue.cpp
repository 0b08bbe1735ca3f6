#include "engine/run/blocks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <optional>
#include <system_error>
#include <thread>

#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

constexpr auto progress_period = std::chrono::milliseconds(100);
// Long enough to make the lock rare, short enough to stop promptly.
constexpr auto batch_duration = std::chrono::milliseconds(4);

struct Batch {
  std::uint64_t first = 0;
  std::uint64_t end = 0;
};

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
        threads_(static_cast<unsigned>(
            std::min<std::uint64_t>(plan.threads == 0 ? usable_cores() : plan.threads, range.end - range.first))),
        next_place_(range.first),
        finished_{{range.first, {.end = range.first}}} {}

  Played play_all() {
    {
      std::vector<std::jthread> workers;
      try {
        launch(workers);
        watch();
      } catch (...) {
        fail(0, std::current_exception());
      }
    }
    if (error_) {
      std::rethrow_exception(error_);
    }
    FinishedSpan& first = finished_.at(range_.first);
    Played played{.end = first.end, .threads = threads_};
    for (auto& [segment, tally] : first.tallies) {
      while (played.segments.size() < segment) {
        played.segments.push_back(empty_);
      }
      played.segments.push_back(std::move(tally));
    }
    return played;
  }

 private:
  void launch(std::vector<std::jthread>& workers) {
    try {
      while (workers.size() < threads_) {
        workers.emplace_back([this] { work(); });
      }
    } catch (const std::system_error& error) {
      throw SystemError(fmt::format("cannot start {} threads ({}); ask for fewer with {}", threads_, error.what(),
                                    option_words("threads")));
    }
  }

  void watch() {
    std::unique_lock lock(mutex_);
    while (!all_done_.wait_for(lock, progress_period, [this] { return threads_done_ == threads_; })) {
      if (plan_.on_progress) {
        const std::uint64_t rounds = rounds_done_ + rounds_under_way_;
        lock.unlock();
        plan_.on_progress(rounds);
        lock.lock();
      }
    }
  }

  void work() {
    std::uint64_t block = 0;
    BlockWatch watch(plan_.stop, &rounds_under_way_);
    try {
      const std::unique_ptr<Kernel> kernel = job_.make_kernel(plan_.isa);
      std::uint64_t batch_blocks = 1;
      while (const std::optional<Batch> batch = take(batch_blocks)) {
        const auto start = RunClock::now();
        Tally tally = empty_;
        for (std::uint64_t place = batch->first; place < batch->end; ++place) {
          block = range_.shard.block_at(place);
          const std::uint64_t rounds = std::min(job_.block_rounds(), plan_.rounds - (block * job_.block_rounds()));
          kernel->play({.seed = plan_.seed, .index = block}, rounds, tally, watch);
          tally.rounds += rounds;
        }
        hand_in(*batch, std::move(tally), watch);
        const std::uint64_t played = batch->end - batch->first;
        batch_blocks = RunClock::now() - start < batch_duration ? 2 * played : (played + 1) / 2;
      }
    } catch (const BlockAbandoned&) {
      watch.uncount_rounds();
    } catch (...) {
      fail(block, std::current_exception());
    }
    const std::lock_guard lock(mutex_);
    ++threads_done_;
    all_done_.notify_one();
  }

  std::optional<Batch> take(std::uint64_t wanted) {
    const std::lock_guard lock(mutex_);
    const bool is_late = next_place_ > range_.first && RunClock::now() >= deadline_;
    if (next_place_ == range_.end || error_ || is_late || plan_.stop.stop_requested()) {
      return std::nullopt;
    }
    // Batches shrink towards the end, so that the threads finish together.
    const std::uint64_t fair_share = std::max<std::uint64_t>(1, (range_.end - next_place_) / threads_ / 2);
    const std::uint64_t segment_end =
        range_.shard.places_below(std::uint64_t{1} << segment_of(range_.shard.block_at(next_place_)));
    const Batch batch{.first = next_place_, .end = std::min(next_place_ + std::min(wanted, fair_share), segment_end)};
    next_place_ = batch.end;
    return batch;
  }

  void hand_in(const Batch& batch, Tally tally, BlockWatch& watch) {
    const std::lock_guard lock(mutex_);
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

  void fail(std::uint64_t block, const std::exception_ptr& error) {
    const std::lock_guard lock(mutex_);
    if (!error_ || block < error_block_) {
      error_ = error;
      error_block_ = block;
    }
  }

  const Job& job_;
  const RunPlan& plan_;
  const Tally empty_;
  const BlockRange range_;
  const RunClock::time_point deadline_;
  const unsigned threads_;

  std::mutex mutex_;
  std::condition_variable all_done_;
  std::uint64_t next_place_;
  std::uint64_t rounds_done_ = 0;
  unsigned threads_done_ = 0;
  std::atomic<std::uint64_t> rounds_under_way_ = 0;
  /// The spans go by their first places. A gap between two is a batch that a thread holds, so they are few.
  std::map<std::uint64_t, FinishedSpan> finished_;
  std::exception_ptr error_;
  std::uint64_t error_block_ = 0;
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

}  // namespace

Played play_blocks(const Job& job, const RunPlan& plan, const BlockRange& range, RunClock::time_point deadline) {
  check_plan(plan);
  return BlockQueue(job, plan, range, deadline).play_all();
}

}  // namespace longrun
