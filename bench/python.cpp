// The Python package, in an interpreter that stays open so that its start-up is not timed.

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <memory>
#include <stdexcept>

#include "bench/cases.hpp"
#include "longrun/games/runs.hpp"

namespace longrun::bench {
namespace {

class PythonWorker {
 public:
  explicit PythonWorker(std::string interpreter) {
    std::string script = BENCH_FOLDER "/python_worker.py";
    const std::array<char*, 3> argv{interpreter.data(), script.data(), nullptr};
    std::array<int, 2> ends{};
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawnp(&child_, argv.front(), &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    socket_ = ends[0];
  }
  PythonWorker(const PythonWorker&) = delete;
  PythonWorker& operator=(const PythonWorker&) = delete;
  ~PythonWorker() {
    close(socket_);
    waitpid(child_, nullptr, 0);
  }

  [[nodiscard]] std::uint64_t work(const std::string& name) const {
    const std::string line = name + '\n';
    std::string answer;
    send(socket_, line.data(), line.size(), MSG_NOSIGNAL);
    for (char letter = 0; letter != '\n'; answer += letter) {
      if (read(socket_, &letter, 1) != 1) {
        throw std::runtime_error("the Python worker did not answer");
      }
    }
    return std::stoull(answer);
  }

 private:
  pid_t child_ = 0;
  int socket_ = -1;
};

}  // namespace

void add_python_cases() {
  const char* interpreter = std::getenv("BENCH_PYTHON");  // NOLINT(concurrency-mt-unsafe)
  if (interpreter == nullptr) {
    return;
  }
  const auto worker = std::make_shared<const PythonWorker>(interpreter);
  const auto in_python = [worker](const char* name) { return [=] { return worker->work(name); }; };
  add({.name = "python/library-1e8", .work = [game = GameDefinition::load("slot")] {
         constexpr std::uint64_t rounds = 100'000'000;
         run_game({.game = game, .rounds = rounds}, {.seed = 1, .threads = 1});
         return rounds;
       }});
  add({.name = "python/run-1e8", .baseline = "python/library-1e8", .target = 1 / 1.1, .work = in_python("run")});
  add({.name = "python/numpy", .work = in_python("numpy")});
  add({.name = "python/rounds", .baseline = "python/numpy", .target = 1, .work = in_python("rounds")});
  add({.name = "python/rounds-with-features",
       .baseline = "slot-lines/plain",
       .target = 0.2,
       .work = in_python("features")});
}

}  // namespace longrun::bench
