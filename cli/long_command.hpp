#pragma once

// What `run`, `session` and `merge` share: progress, signals, checkpoints and shards.

#include "cli/command.hpp"
#include "engine/run/block_executor.hpp"
#include "games/run/task.hpp"

namespace longrun::cli {

struct LongRequest {
  RunSpec spec;
  /// Files besides the games' that no output may overwrite.
  std::vector<std::filesystem::path> inputs;
  /// With neither, the checkpoint's rounds or else `default_rounds`.
  std::optional<std::uint64_t> rounds;
  std::optional<double> precision;
  std::uint64_t default_rounds = 0;
};

/// From `--game`, `--bet`, `--alpha` and `--confidence`.
RunSpec start_spec(const Arguments& arguments);

/// Plays the request and delivers its report. Returns the exit status.
int run_long_command(const Arguments& arguments, const LongRequest& request, BlockExecutor& executor);

}  // namespace longrun::cli
