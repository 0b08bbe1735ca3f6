#include "engine/support/worker_pool.hpp"

#include <atomic>
#include <stdexcept>
#include <string>

#include "tests/support/catch.hpp"

namespace longrun {

TEST_CASE("A pool does each task once", "[runner]") {
  const unsigned threads = GENERATE(0U, 1U, 5U);
  const std::size_t tasks = GENERATE(0U, 1U, 1000U);
  std::vector<int> times(tasks);
  for_each_task(threads, tasks, [&](std::size_t task) { ++times.at(task); });
  CHECK(times == std::vector(tasks, 1));
}

TEST_CASE("A pool gives the earliest task's error, though a later one fails first", "[runner]") {
  std::atomic<bool> has_later_failed = false;
  const auto fail = [&](std::size_t task) {
    if (task == 3) {
      has_later_failed.wait(false);
    } else if (task == 7) {
      has_later_failed = true;
      has_later_failed.notify_one();
    } else {
      return;
    }
    throw std::runtime_error(std::to_string(task));
  };
  CHECK_THROWS_WITH(for_each_task(2, SIZE_MAX, fail), "3");
}

TEST_CASE("An error in a pool's tick ends its work", "[runner]") {
  const auto work = [](WorkerPool::Worker& worker) {
    while (worker.take()) {
      std::this_thread::yield();
    }
  };
  CHECK_THROWS_WITH(WorkerPool(2, UINT64_MAX).run(work, [] { throw std::runtime_error("tick"); }), "tick");
}

}  // namespace longrun
