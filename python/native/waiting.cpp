#include "waiting.hpp"

#include <unistd.h>

#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <thread>
#include <utility>

#include "longrun/analysis/user_text.hpp"
#include "two_wordings.hpp"

namespace longrun::python {
namespace {

constexpr std::chrono::milliseconds signal_period(50);
// A run needs a moment to finish its blocks and save its checkpoint.
constexpr std::chrono::milliseconds time_to_stop(800);

std::atomic<int> workers_alive = 0;

bool is_done_within(const std::future<void>& done, std::chrono::milliseconds time) {
  bool is_done = false;
  without_gil([&] { is_done = done.wait_for(time) == std::future_status::ready; });
  return is_done;
}

// As Python exits, it ends a daemon thread here by unwinding it, which would release objects without the lock.
void take_gil_back(PyThreadState* state) {
  try {
    PyEval_RestoreThread(state);
  } catch (...) {
    for (;;) {
      pause();
    }
  }
}

void exit_at_once(int status, void* /*unused*/) {
  static_cast<void>(std::fflush(nullptr));
  std::_Exit(status);
}

}  // namespace

void Watch::show(std::uint64_t done, std::uint64_t total) {
  const std::scoped_lock lock(mutex_);
  progress_ = std::pair(done, total);
}

void Watch::show_line(const std::string& line) {
  const std::scoped_lock lock(mutex_);
  progress_ = line;
}

void Watch::warn(const std::string& warning) {
  const std::scoped_lock lock(mutex_);
  warnings_.push_back(user_text::printable(in_python_terms(warning)));
}

void Watch::pass_on(const py::object& on_progress) {
  std::unique_lock lock(mutex_);
  const Progress progress = std::exchange(progress_, {});
  const std::vector<std::string> warnings = std::exchange(warnings_, {});
  lock.unlock();
  for (const std::string& warning : warnings) {
    py::module_::import("warnings").attr("warn")(warning, py::handle(PyExc_RuntimeWarning));
  }
  if (on_progress.is_none()) {
    return;
  }
  if (const auto* counts = std::get_if<1>(&progress)) {
    on_progress(counts->first, counts->second);
  } else if (const auto* line = std::get_if<2>(&progress)) {
    on_progress(to_str(*line));
  }
}

void without_gil(const std::function<void()>& work) {
  std::exception_ptr error;
  PyThreadState* state = PyEval_SaveThread();
  try {
    work();
  } catch (...) {
    error = std::current_exception();
  }
  take_gil_back(state);
  if (error) {
    std::rethrow_exception(error);
  }
}

void wait_for(std::function<void(Watch&)> work, const py::object& on_progress) {
  const auto watch = std::make_shared<Watch>();
  std::packaged_task<void()> task([watch, work = std::move(work)] { work(*watch); });
  std::future<void> done = task.get_future();
  std::thread([task = std::move(task), alive = count_worker()]() mutable { std::exchange(task, {})(); }).detach();
  try {
    for (bool is_done = false; !is_done;) {
      is_done = is_done_within(done, signal_period);
      if (PyErr_CheckSignals() != 0) {
        throw py::error_already_set();
      }
      watch->pass_on(on_progress);
    }
  } catch (const py::error_already_set&) {
    watch->stop.request_stop();
    is_done_within(done, time_to_stop);
    throw;
  }
  done.get();
}

std::shared_ptr<void> count_worker() {
  ++workers_alive;
  return {nullptr, [](void*) { --workers_alive; }};
}

void guard_exit_against_workers() {
  // Exit handlers run in reverse order, so this one is registered as late as it can be.
  Py_AtExit([] {
    if (workers_alive > 0) {
      on_exit(exit_at_once, nullptr);
    }
  });
}

}  // namespace longrun::python
