#include "longrun/games/runs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <random>

#include "analysis/stats/run_fields.hpp"
#include "engine/state/checkpoint.hpp"
#include "engine/state/long_run.hpp"
#include "engine/support/option_range.hpp"
#include "engine/support/text.hpp"
#include "games/run/session_setup.hpp"
#include "games/run/task.hpp"

namespace longrun {
namespace {

static_assert(SessionRequest::amount_limit == max_money && RunShard::count_limit == max_shards);

constexpr double max_save_period = 86400;

Shard shard_of(const RunOptions& options) {
  if (!options.shard) {
    return {};
  }
  const auto [number, count] = *options.shard;
  if (number < 1 || number > count || count > max_shards) {
    throw InputError(fmt::format("{} cannot be {}/{}; give I of N, with I from 1 to N and N at most {}",
                                 option_words("shard"), number, count, with_commas(max_shards)));
  }
  if (!options.seed) {
    throw InputError(fmt::format("{} needs {}, the same for every shard", option_words("shard"), option_words("seed")));
  }
  if (!options.checkpoint) {
    throw InputError(fmt::format("{} needs {}, which {} reads", option_words("shard"),
                                 option_words("checkpoint", "FILE"), command_words("merge")));
  }
  return {.index = number - 1, .count = count};
}

Saving saving_of(const RunOptions& options) {
  Saving saving;
  if (const std::optional<double> seconds = options.checkpoint_every) {
    if (!(*seconds > 0 && *seconds <= max_save_period && options.checkpoint)) {
      throw InputError(fmt::format("{} goes with {}, and takes seconds above 0 and up to {}",
                                   option_words("checkpoint_every"), option_words("checkpoint"), max_save_period));
    }
    saving.period = std::chrono::duration<double>(*seconds);
  }
  return saving;
}

RunResult play_the_rest(Task& task, std::optional<double> precision, RunPlan plan, RunState& state,
                        const Saving& saving, const RunOptions& options) {
  const std::uint64_t resumed = rounds_in(state.segments);
  std::uint64_t likely_rounds = 0;
  const auto show = [&](std::uint64_t done) {
    if (options.on_progress) {
      options.on_progress(done,
                          std::max(likely_rounds, rounds_of_shard(task.job(), state.rounds, state.shard)) - resumed);
    }
  };
  // The exact figures go by the rounds in the report, so it does not matter how the run came by those.
  const auto solve_for = [&](std::uint64_t rounds) {
    task.solve_for({.rounds = rounds, .threads = options.threads, .stop = options.stop});
  };
  solve_for(rounds_of_shard(task.job(), state.rounds, state.shard));
  StopRule may_stop;
  if (precision) {
    may_stop = [&](const Tally& total) {
      solve_for(total.rounds);
      const PrecisionReached reached = task.reached(*precision, total);
      likely_rounds = reached.is_over ? 0 : reached.likely_rounds;
      show(total.rounds - resumed);
      return reached.is_over;
    };
  }
  const std::unique_ptr<BlockExecutor> executor =
      options.cluster != nullptr ? make_cluster_executor(*options.cluster) : std::make_unique<BlockExecutor>();
  plan.on_progress = show;
  show(0);
  RunResult result = continue_run(task.job(), plan, state, *executor, saving, may_stop);
  show(result.total.rounds - resumed);
  return result;
}

void record_execution(Report& report, std::uint64_t resumed, const RunOptions& options, bool is_unsaved) {
  if (resumed > 0) {
    report.execution.emplace_back("resumed", static_cast<std::int64_t>(resumed));
  }
  if (options.cluster != nullptr && options.cluster->ranks() > 1) {
    report.execution.emplace_back("ranks", std::int64_t{options.cluster->ranks()});
  }
  if (is_unsaved) {
    report.execution.emplace_back("unsaved", true);
  }
}

// A state file holds the text of its game, which a corrected reader may take for other rules than those it played.
void check_reads_the_same(const RunState& state, const Task& task) {
  const JobIdentity identity = task.identity();
  const auto [saved, read] = std::ranges::mismatch(state.identity, identity);
  if (saved != state.identity.end() || read != identity.end()) {
    throw InputError(fmt::format(
        "this release reads the run in these state files differently from the release that played it: its {} has "
        "changed, so the figures would be wrong; play the run again, or merge it with that release",
        printable((read != identity.end() ? read : saved)->first)));
  }
}

Report play_spec(const RunSpec& spec, std::optional<std::uint64_t> rounds, std::optional<double> precision,
                 const RunOptions& options) {
  std::visit([](const auto& request) { check_levels(request.alpha, request.confidence); }, spec);
  check_range("threads", options.threads, 0, max_threads);
  const Shard shard = shard_of(options);
  Saving saving = saving_of(options);
  std::optional<Checkpoint> checkpoint;
  const RunState* saved = nullptr;
  if (options.checkpoint) {
    checkpoint.emplace(*options.checkpoint, options.on_warning);
    saved = checkpoint->saved();
    saving.save = [&](const RunState& state) { checkpoint->save(state); };
  }
  const auto start = std::chrono::steady_clock::now();
  std::visit(
      [&](const auto& request) { request.game.rules()->solve_ahead(request.bet, options.threads, options.on_solving); },
      spec);
  const std::unique_ptr<Task> task = prepare(spec);
  // A run that was to go on until it was precise enough does so again, unless it is given another length.
  if (!rounds && !precision && saved != nullptr) {
    precision = precision_in_spec(saved->spec);
  }
  rounds = precision ? task->rounds_for(*precision)
                     : rounds.value_or(saved != nullptr ? saved->rounds : task->default_length());
  // From here on a run has its rounds, or else a precision that only playing can tell it has met.
  precision = rounds ? std::nullopt : precision;
  if (!rounds && shard.count > 1) {
    throw InputError(
        fmt::format("this game's exact variance is not known beforehand, so only the whole run can tell when {} is "
                    "met; give shards {}",
                    option_words("precision"), option_words("rounds")));
  }
  const std::uint64_t blocks_done = saved != nullptr && !saved->is_outdated(task->job()) ? saved->blocks_done : 0;
  RunPlan plan{.rounds = rounds.value_or(next_stopping_point(task->job(), blocks_done)),
               .seed = options.seed.value_or(saved != nullptr ? saved->seed : random_seed()),
               .threads = options.threads,
               .isa = options.isa,
               .stop = options.stop};
  RunState state{.identity = task->identity(),
                 .spec = run_spec_bytes(spec, precision),
                 .seed = plan.seed,
                 .rounds = plan.rounds,
                 .shard = shard};
  if (checkpoint) {
    checkpoint->resume(state, task->job());
  }
  const std::uint64_t resumed = rounds_in(state.segments);

  const RunResult result = play_the_rest(*task, precision, plan, state, saving, options);
  plan.rounds = state.rounds;
  Report report = task->report(plan, result);
  if (precision) {
    report.run.emplace_back("precision", *precision);
  }
  if (shard.count > 1) {
    report.run.emplace_back("shard", fmt::format("{}/{}", shard.index + 1, shard.count));
    report.notes.push_back(fmt::format("This is one shard's share. {} on all the state files reports on the whole run.",
                                       command_words("merge")));
  }
  report.execution.emplace_back("total_seconds",
                                std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  record_execution(report, resumed, options, checkpoint && checkpoint->is_behind());
  return report;
}

}  // namespace

std::uint64_t random_seed() {
  std::random_device system;
  return std::uniform_int_distribution<std::uint64_t>()(system);
}

Report run_game(const RunRequest& request, const RunOptions& options) {
  check_range("rounds", request.rounds, 1, max_rounds);
  if (request.rounds && request.precision) {
    throw InputError(fmt::format("{} and {} both set the length of the run; keep one", option_words("rounds"),
                                 option_words("precision")));
  }
  if (request.precision && !(*request.precision > 0 && *request.precision < 1)) {
    throw InputError(option_words("precision") + " must be between 0 and 1, such as 0.0001 for 0.01 points");
  }
  if (request.breakdown && request.against) {
    throw InputError(fmt::format("{} sets a game beside its own exact values, so it cannot go with {}; keep one",
                                 option_words("breakdown"), option_words("against")));
  }
  RunRequest checked = request;
  checked.game = request.game.checked();
  if (request.against) {
    checked.against = request.against->checked();
  }
  return play_spec(checked, request.rounds, request.precision, options);
}

Report run_sessions(const SessionRequest& request, const RunOptions& options) {
  return play_spec(checked_sessions(request), request.sessions, std::nullopt, options);
}

Report merge_checkpoints(const std::vector<std::filesystem::path>& paths, const std::stop_token& stop) {
  if (paths.empty()) {
    throw InputError("there is nothing to merge; give the state file of every shard");
  }
  std::string prepared;
  std::unique_ptr<Task> task;
  const auto job_of = [&](const RunState& state) -> const Job& {
    if (!task || state.spec != prepared) {
      task = prepare(run_spec_of_bytes(state.spec));
      prepared = state.spec;
      check_reads_the_same(state, *task);
    }
    return task->job();
  };
  RunState state = merge_shards(paths, job_of);
  const RunPlan plan{.rounds = state.rounds, .seed = state.seed, .stop = stop};
  BlockExecutor executor;
  const RunResult result = continue_run(job_of(state), plan, state, executor, {});
  task->solve_for({.rounds = result.total.rounds, .stop = stop});
  Report report = task->report(plan, result);
  report.execution = {{"version", version()}, {"shards", static_cast<std::int64_t>(paths.size())}};
  return report;
}

}  // namespace longrun
