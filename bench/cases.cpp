#include "bench/cases.hpp"

#include <benchmark/benchmark.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>
#include <stdexcept>

namespace longrun::bench {
namespace {

std::vector<Case>& registered() {
  static std::vector<Case> cases;
  return cases;
}

}  // namespace

void add(Case added) {
  auto* timed = benchmark::RegisterBenchmark(added.name.c_str(), [work = added.work](benchmark::State& state) {
    std::uint64_t items = 0;
    while (state.KeepRunning()) {
      items += work();
    }
    state.SetItemsProcessed(static_cast<std::int64_t>(items));
  });
  timed->UseRealTime();
  if (added.repetitions) {
    timed->Repetitions(*added.repetitions);
  }
  registered().push_back(std::move(added));
}

const std::vector<Case>& all_cases() { return registered(); }

CommandRun run_program(std::vector<std::string> words) {
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) {
    argv.push_back(word.data());
  }
  argv.push_back(nullptr);
  // Linux starts a child's peak memory at its parent's, so that is first reset to what is in use.
  std::ofstream("/proc/self/clear_refs") << 5;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  const int error = posix_spawnp(&child, argv.front(), &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  int status = 0;
  rusage usage{};
  if (error != 0 || wait4(child, &status, 0, &usage) != child || !WIFEXITED(status) || WEXITSTATUS(status) > 1) {
    throw std::runtime_error(words.front() + " did not run");
  }
  return {.peak_megabytes = static_cast<double>(usage.ru_maxrss) * 1024 / 1e6,
          .has_failed_check = WEXITSTATUS(status) == 1};
}

}  // namespace longrun::bench
