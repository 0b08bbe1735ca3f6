#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>
#include <vector>

#include "longrun/engine/job.hpp"

namespace longrun {

inline constexpr unsigned max_threads = 4096;

/// The cores that this process may use, given its affinity mask and its container's quota.
unsigned usable_cores();

/// Is given how many rounds are finished.
using ProgressListener = std::function<void(std::uint64_t)>;

struct RunPlan {
  std::uint64_t rounds = 0;
  std::uint64_t seed = 0;
  /// 0 means `usable_cores()`.
  unsigned threads = 0;
  Isa isa = best_isa();

  /// Once a stop is requested, the threads take no more blocks. A slow block that they hold may be dropped.
  std::stop_token stop;
  /// Called on the caller's thread about ten times a second.
  ProgressListener on_progress;
};

struct RunResult {
  /// A stopped run holds the first `total.rounds` rounds, with no gaps.
  Tally total;
  /// The totals after 16, 32, 64... rounds, short of `total.rounds`.
  std::vector<Tally> doublings;
  bool complete = false;
  unsigned threads = 0;
  double seconds = 0;
};

/// The tallies depend on the job, the rounds and the seed alone. If blocks throw, the earliest one's error is rethrown.
RunResult run(const Job& job, const RunPlan& plan);

}  // namespace longrun
