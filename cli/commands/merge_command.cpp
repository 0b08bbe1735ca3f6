#include "commands/commands.hpp"
#include "options.hpp"
#include "output.hpp"

namespace longrun::cli {
namespace {

int run_merge(const Arguments& arguments) {
  const std::vector<std::string>& names = arguments.required("FILE", "shard-1.state");
  const std::vector<std::filesystem::path> paths(names.begin(), names.end());
  const Output output(arguments, paths);
  // A merge has nothing to save, so a signal is left to end it at once, whatever it is solving.
  return output.deliver(merge_checkpoints(paths));
}

}  // namespace

Command merge_command() {
  return {.name = "merge",
          .summary = "Make one report from the state files of a run's shards",
          .options = {{"FILE", "FILE...", "The state file of every shard", true},
                      shared("--all-outcomes"),
                      shared("--format"),
                      shared("--output")},
          .examples = {"merge shard-*.state --output report.json"},
          .run = run_merge};
}

}  // namespace longrun::cli
