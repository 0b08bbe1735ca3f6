// Whole commands that last some seconds: with checkpoints, and over MPI ranks. An item is a round.

#include <unistd.h>

#include <filesystem>

#include "bench/cases.hpp"

namespace longrun::bench {
namespace {

// Long enough for several saves, and for the half second that MPI takes to start to matter little.
constexpr std::uint64_t long_run_rounds = 16'000'000'000;

void add_long_run(const std::string& name, const std::string& baseline, double target, std::vector<std::string> words,
                  bool saves = false) {
  const std::filesystem::path state =
      std::filesystem::temp_directory_path() / ("longrun-bench-" + std::to_string(getpid()) + ".state");
  words.insert(words.end(),
               {"--game", "craps", "--rounds", std::to_string(long_run_rounds), "--seed", "1", "--threads", "1"});
  if (saves) {
    words.insert(words.end(), {"--checkpoint", state.string()});
  }
  add({.name = name,
       .baseline = baseline,
       .target = target,
       .work =
           [=] {
             run_program(words);
             std::filesystem::remove(state);
             return long_run_rounds;
           },
       .repetitions = 2});
}

}  // namespace

void add_long_run_cases() {
  add_long_run("long/unsaved", "", 0, {SIMULATE_PATH});
  add_long_run("long/checkpoints", "long/unsaved", 0.98, {SIMULATE_PATH}, true);
  const std::string mpi_program = std::string(SIMULATE_PATH) + "-mpi";
  // Open MPI declines to start as root.
  if (std::filesystem::exists(mpi_program) && geteuid() != 0) {
    add_long_run("long/1-rank", "long/unsaved", 0, {"mpirun", "-n", "1", mpi_program});
    add_long_run("long/2-ranks", "long/1-rank", 1.8, {"mpirun", "-n", "2", mpi_program});
  }
}

}  // namespace longrun::bench
