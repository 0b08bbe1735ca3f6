#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <vector>

#include "longrun/engine/job.hpp"

namespace longrun {

inline constexpr unsigned max_threads = 4096;

/// The cores that this process may use, given its affinity mask and its container's quota.
unsigned usable_cores();

struct RunPlan {
  std::uint64_t rounds = 0;
  std::uint64_t seed = 0;
  /// 0 means `usable_cores()`.
  unsigned threads = 0;
  Isa isa = best_isa();
};

struct RunControl {
  /// Once this is true, the threads take no more blocks. A slow block that they hold may be dropped.
  const std::atomic<bool>* stop = nullptr;
  /// Called on the caller's thread about ten times a second, with the rounds finished.
  std::function<void(std::uint64_t)> on_progress;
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
RunResult run(const Job& job, const RunPlan& plan, const RunControl& control = {});

}  // namespace longrun
