#pragma once

#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

namespace longrun {

/// The tasks from `first` up to `end`.
struct TaskRange {
  std::uint64_t first = 0;
  std::uint64_t end = 0;
};

/// Threads that share tasks numbered from 0. Tasks are handed out in order, so every task before one that fails has
/// been taken already, and the earliest error does not depend on the threads.
class WorkerPool {
 public:
  /// One thread's link to the pool.
  class Worker {
   public:
    Worker(WorkerPool& pool, unsigned number) : pool_(pool), number_(number) {}

    /// It is below the pool's size.
    [[nodiscard]] unsigned number() const { return number_; }

    /// Takes up to `count` tasks. Gives nothing once all are taken, or one has failed.
    std::optional<TaskRange> take(std::uint64_t count = 1);
    /// The same, with the count worked out from the first task. A count of 0 gives nothing.
    std::optional<TaskRange> take(const std::function<std::uint64_t(std::uint64_t first)>& count_from);

   private:
    friend class WorkerPool;

    WorkerPool& pool_;
    unsigned number_;
    std::uint64_t last_taken_ = 0;
  };

  /// Each thread calls it once.
  using Work = std::function<void(Worker&)>;

  /// `threads` is 0 for all cores. There are never more threads than tasks.
  WorkerPool(unsigned threads, std::uint64_t tasks);

  [[nodiscard]] unsigned size() const { return size_; }

  /// Returns when all the threads are done, and rethrows the error of the earliest task that failed. It calls
  /// `on_tick` on the caller's thread about ten times a second.
  void run(const Work& work, const std::function<void()>& on_tick = {});

  /// Starts the threads that have not started, for work that reports its own errors. The destructor waits for them.
  void start(const Work& work);

 private:
  void fail(std::uint64_t task);

  std::uint64_t tasks_;
  unsigned size_;
  std::mutex mutex_;
  std::condition_variable all_done_;
  std::uint64_t next_task_ = 0;
  unsigned threads_done_ = 0;
  std::exception_ptr error_;
  std::uint64_t failed_task_ = 0;
  // They are last, so they are joined before the other members go.
  std::vector<std::jthread> threads_;
};

/// Calls `task` with each number below `tasks`, on a pool of `threads`.
void for_each_task(unsigned threads, std::size_t tasks, const std::function<void(std::size_t)>& task);

}  // namespace longrun
