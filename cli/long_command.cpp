#include "cli/long_command.hpp"

#include <fmt/format.h>

#include "analysis/tables/numbers.hpp"
#include "cli/interrupt.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"
#include "engine/state/checkpoint.hpp"
#include "engine/state/long_run.hpp"
#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::cli {
namespace {

Shard read_shard(const Arguments& arguments) {
  const std::optional<std::string> typed = arguments.text("--shard");
  if (!typed) {
    return {};
  }
  const std::size_t slash = std::min(typed->find('/'), typed->size());
  const std::uint64_t number = parse_count(typed->substr(0, slash)).value_or(0);
  const std::uint64_t count = parse_count(typed->substr(std::min(slash + 1, typed->size()))).value_or(0);
  if (number < 1 || number > count || count > max_shards) {
    throw InputError(fmt::format("--shard cannot be {}; write I/N, such as 1/8, with I from 1 to N and N at most {}",
                                 in_quotes(*typed), with_commas(max_shards)));
  }
  if (!arguments.has("--seed")) {
    throw InputError("--shard needs --seed, the same for every shard");
  }
  if (!arguments.has("--checkpoint")) {
    throw InputError("--shard needs --checkpoint FILE, which 'simulate merge' reads");
  }
  return {.index = number - 1, .count = count};
}

Saving read_saving(const Arguments& arguments) {
  constexpr int longest_period = 86400;
  Saving saving;
  if (const std::optional<std::string> typed = arguments.text("--checkpoint-every")) {
    const Fraction seconds = parse_decimal(*typed).value_or(Decimal()).value;
    if (seconds <= 0 || seconds > longest_period || !arguments.has("--checkpoint")) {
      throw InputError("--checkpoint-every goes with --checkpoint, and takes seconds above 0 and up to 86400");
    }
    saving.period = std::chrono::duration<double>(to_double(seconds));
  }
  return saving;
}

std::vector<std::filesystem::path> files_in_use(const Arguments& arguments, const LongRequest& request) {
  std::vector<std::filesystem::path> files = request.inputs;
  for (const std::vector<std::filesystem::path>& paths :
       {request.spec.game.paths, request.spec.against.value_or(GameBundle()).paths}) {
    files.insert(files.end(), paths.begin(), paths.end());
  }
  if (const std::optional<std::string> checkpoint = arguments.text("--checkpoint")) {
    files.emplace_back(*checkpoint);
  }
  return files;
}

}  // namespace

RunSpec start_spec(const Arguments& arguments) {
  const CheckOptions options = read_check_options(arguments);
  return {.game = bundle_game(arguments.required("--game", "slot")),
          .bet = arguments.text("--bet").value_or(""),
          .alpha = options.alpha,
          .confidence = options.confidence};
}

int run_long_command(const Arguments& arguments, const LongRequest& request, BlockExecutor& executor) {
  RunPlan plan = read_plan(arguments, 0);
  const Shard shard = read_shard(arguments);
  Saving saving = read_saving(arguments);
  const Output output(arguments, files_in_use(arguments, request));
  std::optional<Checkpoint> checkpoint;
  if (const std::optional<std::string> path = arguments.text("--checkpoint")) {
    checkpoint.emplace(*path, [](const std::string& problem) { complain(problem); });
    saving.save = [&](const RunState& state) { checkpoint->save(state); };
  }
  const std::unique_ptr<Task> task = prepare(request.spec);

  const std::optional<RunState> saved = checkpoint ? checkpoint->saved() : std::nullopt;
  plan.seed = saved && !arguments.has("--seed") ? saved->seed : plan.seed;
  plan.rounds = request.precision ? task->rounds_for(*request.precision)
                                  : request.rounds.value_or(saved ? saved->rounds : request.default_rounds);
  RunState state{.identity = task->identity(),
                 .spec = run_spec_bytes(request.spec),
                 .seed = plan.seed,
                 .rounds = plan.rounds,
                 .shard = shard};
  if (checkpoint) {
    checkpoint->resume(state, task->job());
  }

  const std::uint64_t resumed = rounds_in(state.segments);
  const RunResult result = [&] {
    ProgressBar bar(rounds_of_shard(task->job(), plan.rounds, shard) - resumed);
    return continue_run(task->job(), plan, state, executor,
                        {.stop = &stop_on_signal(), .on_progress = [&](std::uint64_t done) { bar.show(done); }},
                        saving);
  }();
  Report report = task->report(plan, result, &stop_on_signal());
  if (shard.count > 1) {
    report.run.emplace_back("shard", fmt::format("{}/{}", shard.index + 1, shard.count));
    report.notes.emplace_back(
        "This is one shard's share. 'simulate merge' on all the state files reports on the whole run.");
  }
  report.execution.emplace_back("resumed", resumed > 0 ? Cell(static_cast<std::int64_t>(resumed)) : Cell());
  report.execution.emplace_back("ranks", executor.ranks() > 1 ? Cell(std::int64_t{executor.ranks()}) : Cell());
  const int status = output.deliver(report);
  return checkpoint && checkpoint->is_behind() ? exit_system_failed : status;
}

}  // namespace longrun::cli
