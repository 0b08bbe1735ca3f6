#include "longrun/engine/runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <optional>
#include <system_error>
#include <thread>

#include "engine/src/text.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::uint64_t first_doubling = 16;
constexpr auto progress_period = std::chrono::milliseconds(100);
// Long enough to make the lock rare, short enough to stop promptly.
constexpr auto batch_duration = std::chrono::milliseconds(4);

struct Batch {
  std::uint64_t first = 0;
  std::uint64_t end = 0;
};

// Segment 0 is block 0, and segment k is the blocks from 2^(k-1) to 2^k - 1: their running totals are the doublings.
std::size_t segment_of(std::uint64_t block) { return static_cast<std::size_t>(std::bit_width(block)); }

// Hands out blocks in order and gathers their tallies. A batch that is taken is always finished, so there are no gaps.
class BlockQueue {
 public:
  BlockQueue(const Job& job, const RunPlan& plan, const RunControl& control)
      : job_(job),
        plan_(plan),
        control_(control),
        block_count_((plan.rounds + job.block_rounds() - 1) / job.block_rounds()),
        threads_(static_cast<unsigned>(
            std::min<std::uint64_t>(plan.threads == 0 ? usable_cores() : plan.threads, block_count_))) {}

  [[nodiscard]] unsigned threads() const { return threads_; }

  std::vector<Tally> play_all() {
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
    return std::move(segments_);
  }

 private:
  void launch(std::vector<std::jthread>& workers) {
    try {
      while (workers.size() < threads_) {
        workers.emplace_back([this] { work(); });
      }
    } catch (const std::system_error& error) {
      throw SystemError(
          fmt::format("cannot start {} threads ({}); ask for fewer with --threads", threads_, error.what()));
    }
  }

  void watch() {
    std::unique_lock lock(mutex_);
    while (!all_done_.wait_for(lock, progress_period, [this] { return threads_done_ == threads_; })) {
      if (control_.on_progress) {
        const std::uint64_t rounds = rounds_done_;
        lock.unlock();
        control_.on_progress(rounds);
        lock.lock();
      }
    }
  }

  void work() {
    std::uint64_t block = 0;
    try {
      const std::unique_ptr<Kernel> kernel = job_.make_kernel(plan_.isa);
      std::uint64_t batch_blocks = 1;
      while (const std::optional<Batch> batch = take(batch_blocks)) {
        const auto start = Clock::now();
        Tally tally = job_.empty_tally();
        for (block = batch->first; block < batch->end; ++block) {
          const std::uint64_t rounds = std::min(job_.block_rounds(), plan_.rounds - (block * job_.block_rounds()));
          kernel->play({.seed = plan_.seed, .index = block}, rounds, tally);
          tally.rounds += rounds;
        }
        hand_in(*batch, tally);
        const std::uint64_t played = batch->end - batch->first;
        batch_blocks = Clock::now() - start < batch_duration ? 2 * played : (played + 1) / 2;
      }
    } catch (...) {
      fail(block, std::current_exception());
    }
    const std::lock_guard lock(mutex_);
    ++threads_done_;
    all_done_.notify_one();
  }

  std::optional<Batch> take(std::uint64_t wanted) {
    const std::lock_guard lock(mutex_);
    if (next_block_ == block_count_ || error_ || (control_.stop != nullptr && control_.stop->load())) {
      return std::nullopt;
    }
    // Batches shrink towards the end, so that the threads finish together.
    const std::uint64_t fair_share = std::max<std::uint64_t>(1, (block_count_ - next_block_) / threads_ / 2);
    const std::uint64_t segment_end = std::uint64_t{1} << segment_of(next_block_);
    const Batch batch{.first = next_block_, .end = std::min(next_block_ + std::min(wanted, fair_share), segment_end)};
    next_block_ = batch.end;
    return batch;
  }

  void hand_in(const Batch& batch, const Tally& tally) {
    const std::lock_guard lock(mutex_);
    const std::size_t segment = job_.keeps_doublings() ? segment_of(batch.first) : 0;
    while (segments_.size() <= segment) {
      segments_.push_back(job_.empty_tally());
    }
    segments_[segment].merge(tally);
    rounds_done_ += tally.rounds;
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
  const RunControl& control_;
  const std::uint64_t block_count_;
  const unsigned threads_;

  std::mutex mutex_;
  std::condition_variable all_done_;
  std::uint64_t next_block_ = 0;
  std::uint64_t rounds_done_ = 0;
  unsigned threads_done_ = 0;
  std::vector<Tally> segments_;
  std::exception_ptr error_;
  std::uint64_t error_block_ = 0;
};

// A longer run extends a shorter one, so the doublings inside the first block are replays of its start.
std::vector<Tally> first_block_doublings(const Job& job, const RunPlan& plan, std::uint64_t rounds_played) {
  std::vector<Tally> doublings;
  const std::unique_ptr<Kernel> kernel = job.make_kernel(plan.isa);
  for (std::uint64_t rounds = first_doubling; rounds < std::min(rounds_played, job.block_rounds()); rounds *= 2) {
    Tally& tally = doublings.emplace_back(job.empty_tally());
    kernel->play({.seed = plan.seed, .index = 0}, rounds, tally);
    tally.rounds = rounds;
  }
  return doublings;
}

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

RunResult run(const Job& job, const RunPlan& plan, const RunControl& control) {
  check_plan(plan);
  const auto start = Clock::now();
  BlockQueue queue(job, plan, control);
  const std::vector<Tally> segments = queue.play_all();

  RunResult result;
  result.total = job.empty_tally();
  if (job.keeps_doublings() && !segments.empty()) {
    result.doublings = first_block_doublings(job, plan, segments.front().rounds);
  }
  for (const Tally& segment : segments) {
    if (result.total.rounds >= first_doubling) {
      result.doublings.push_back(result.total);
    }
    result.total.merge(segment);
  }
  result.complete = result.total.rounds == plan.rounds;
  result.threads = queue.threads();
  result.seconds = std::chrono::duration<double>(Clock::now() - start).count();
  return result;
}

}  // namespace longrun
