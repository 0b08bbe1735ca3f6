#include "cli/commands/commands.hpp"
#include "cli/interrupt.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "engine/state/long_run.hpp"
#include "games/run/task.hpp"

namespace longrun::cli {
namespace {

int run_merge(const Arguments& arguments) {
  const std::vector<std::string> names = arguments.all_required("FILE", "shard-1.state");
  const std::vector<std::filesystem::path> paths(names.begin(), names.end());
  const Output output(arguments, paths);
  std::string prepared;
  std::unique_ptr<Task> task;
  const auto job_of = [&](const RunState& state) -> const Job& {
    if (!task || state.spec != prepared) {
      task = prepare(run_spec_of_bytes(state.spec));
      prepared = state.spec;
    }
    return task->job();
  };
  RunState state = merge_shards(paths, job_of);
  const RunPlan plan{.rounds = state.rounds, .seed = state.seed};
  BlockExecutor executor;
  const RunResult result = continue_run(job_of(state), plan, state, executor, {}, {});
  Report report = task->report(plan, result, &stop_on_signal());
  report.execution = {{"version", version()}, {"shards", static_cast<std::int64_t>(paths.size())}};
  return output.deliver(report);
}

}  // namespace

Command merge_command() {
  return {
      .name = "merge",
      .summary = "Make one report from the state files of a run's shards",
      .options = {{"FILE", "FILE...", "The state file of every shard", true}, shared("--format"), shared("--output")},
      .examples = {"merge shard-*.state --output report.json"},
      .run = run_merge};
}

}  // namespace longrun::cli
