#pragma once

#include "engine/run/block_executor.hpp"
#include "engine/state/run_state.hpp"

namespace longrun {

struct Saving {
  /// Called at the start, about once a period, and when the run ends or is stopped. May be empty.
  std::function<void(const RunState&)> save;
  std::chrono::duration<double> period{5};
};

/// Whether a run whose length is not set may end with this total.
using StopRule = std::function<bool(const Tally&)>;

/// A stop rule is asked after 1, 2... 8, 10, 12, 14, 16, 20... blocks, so where a run ends depends on its tallies
/// alone. This gives the rounds at the first such point that has at least `blocks`.
std::uint64_t next_stopping_point(const Job& job, std::uint64_t blocks);

/// Plays what `state` still lacks. The result is that of a run that was never disturbed, on any executor. The state
/// gives the rounds and the seed, and progress counts the rounds played by this call. With `may_stop`, the
/// state's rounds must be a stopping point, and they move on to the next for as long as it says no.
RunResult continue_run(const Job& job, const RunPlan& plan, RunState& state, BlockExecutor& executor,
                       const Saving& saving, const StopRule& may_stop = {});

/// One state from the state files of all the shards of a run. Throws InputError for a shard that is
/// repeated, missing or from another run. `job_of` builds the job from the first file's state.
RunState merge_shards(const std::vector<std::filesystem::path>& paths,
                      const std::function<const Job&(const RunState&)>& job_of);

}  // namespace longrun
