#pragma once

// Long work is done on a thread that never touches Python, while the caller's thread waits and looks out for Ctrl-C.

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <variant>
#include <vector>

#include "bindings.hpp"

namespace longrun::python {

/// What the work and its caller say to each other.
class Watch {
 public:
  std::stop_source stop;

  void show(std::uint64_t done, std::uint64_t total);
  void show_line(const std::string& line);
  void warn(const std::string& warning);

  /// Gives `on_progress`, unless it is None, the latest progress if that is new, and issues any warnings.
  void pass_on(const py::object& on_progress);

 private:
  using Progress = std::variant<std::monostate, std::pair<std::uint64_t, std::uint64_t>, std::string>;

  std::mutex mutex_;
  Progress progress_;
  std::vector<std::string> warnings_;
};

/// If Python raises an exception meanwhile, the work is stopped. Work that is slow to stop is left to end by itself, so
/// it must own all that it uses.
void wait_for(std::function<void(Watch&)> work, const py::object& on_progress);

template <class Work>
auto result_of(Work work, const py::object& on_progress = py::none()) {
  const auto result = std::make_shared<std::optional<std::invoke_result_t<Work, Watch&>>>();
  wait_for([result, work = std::move(work)](Watch& watch) mutable { result->emplace(work(watch)); }, on_progress);
  return std::move(**result);  // NOLINT(bugprone-unchecked-optional-access): without a result, it has thrown.
}

/// Calls `work`, which must be brief, while other Python threads run.
void without_gil(const std::function<void()>& work);

/// Work that is still going when Python exits must not see the libraries' static objects destroyed.
void guard_exit_against_workers();
/// Work counts as going on for as long as this is held.
std::shared_ptr<void> count_worker();

}  // namespace longrun::python
