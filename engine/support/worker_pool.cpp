#include "engine/support/worker_pool.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <system_error>

#include "longrun/engine/errors.hpp"
#include "longrun/engine/runner.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {

std::optional<TaskRange> WorkerPool::Worker::take(std::uint64_t count) {
  return take([count](std::uint64_t /*first*/) { return count; });
}

std::optional<TaskRange> WorkerPool::Worker::take(const std::function<std::uint64_t(std::uint64_t)>& count_from) {
  const std::lock_guard lock(pool_.mutex_);
  const std::uint64_t first = pool_.next_task_;
  if (first < pool_.tasks_ && !pool_.error_) {
    pool_.next_task_ += std::min(count_from(first), pool_.tasks_ - first);
  }
  if (pool_.next_task_ == first) {
    return std::nullopt;
  }
  last_taken_ = first;
  return TaskRange{.first = first, .end = pool_.next_task_};
}

WorkerPool::WorkerPool(unsigned threads, std::uint64_t tasks)
    : tasks_(tasks),
      size_(static_cast<unsigned>(std::min<std::uint64_t>(threads > 0 ? threads : usable_cores(), tasks))) {}

void WorkerPool::start(const Work& work) {
  try {
    while (threads_.size() < size_) {
      threads_.emplace_back([this, work, number = static_cast<unsigned>(threads_.size())] {
        Worker worker(*this, number);
        try {
          work(worker);
        } catch (...) {
          fail(worker.last_taken_);
        }
        const std::lock_guard lock(mutex_);
        ++threads_done_;
        all_done_.notify_one();
      });
    }
  } catch (const std::system_error& error) {
    throw SystemError(fmt::format("cannot start {} threads ({}); ask for fewer with {}", size_, error.what(),
                                  option_words("threads")));
  }
}

void WorkerPool::run(const Work& work, const std::function<void()>& on_tick) {
  const auto is_done_within_a_tick = [this] {
    std::unique_lock lock(mutex_);
    return all_done_.wait_for(lock, std::chrono::milliseconds(100), [this] { return threads_done_ == size_; });
  };
  try {
    start(work);
    while (on_tick && !is_done_within_a_tick()) {
      on_tick();
    }
  } catch (...) {
    fail(0);
  }
  threads_.clear();
  if (error_) {
    std::rethrow_exception(error_);
  }
}

void WorkerPool::fail(std::uint64_t task) {
  const std::lock_guard lock(mutex_);
  if (!error_ || task < failed_task_) {
    error_ = std::current_exception();
    failed_task_ = task;
  }
}

void for_each_task(unsigned threads, std::size_t tasks, const std::function<void(std::size_t)>& task) {
  WorkerPool(threads, tasks).run([&](WorkerPool::Worker& worker) {
    while (const std::optional<TaskRange> taken = worker.take()) {
      task(taken->first);
    }
  });
}

}  // namespace longrun
