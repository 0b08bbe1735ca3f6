#include "longrun/games/runs.hpp"

#include <fmt/format.h>

#include <random>

#include "analysis/stats/run_fields.hpp"
#include "engine/state/checkpoint.hpp"
#include "engine/state/long_run.hpp"
#include "engine/support/option_range.hpp"
#include "games/run/cluster_executor.hpp"
#include "games/run/task.hpp"
#include "games/session/session_job.hpp"

namespace longrun {
namespace {

static_assert(SessionRequest::amount_limit == max_money && SessionRequest::max_rounds_limit == largest_max_rounds &&
              SessionRequest::max_states_limit == largest_max_states && RunShard::count_limit == max_shards);

constexpr std::uint64_t default_rounds = 10'000'000;
constexpr std::uint64_t default_sessions = 100'000;
constexpr double longest_save_period = 86400;

struct RunLength {
  std::optional<std::uint64_t> rounds;
  std::optional<double> precision;
  /// For a run that has neither of those, nor a checkpoint to resume.
  std::uint64_t by_default = 0;
};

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
    if (!(*seconds > 0 && *seconds <= longest_save_period && options.checkpoint)) {
      throw InputError(fmt::format("{} goes with {}, and takes seconds above 0 and up to {}",
                                   option_words("checkpoint_every"), option_words("checkpoint"), longest_save_period));
    }
    saving.period = std::chrono::duration<double>(*seconds);
  }
  return saving;
}

RunPlan plan_of(const Task& task, const RunLength& length, const RunOptions& options, const RunState* saved) {
  const std::uint64_t rounds = length.rounds.value_or(saved != nullptr ? saved->rounds : length.by_default);
  return {.rounds = length.precision ? task.rounds_for(*length.precision) : rounds,
          .seed = options.seed.value_or(saved != nullptr ? saved->seed : random_seed()),
          .threads = options.threads,
          .isa = options.isa};
}

RunResult play_the_rest(const Job& job, const RunPlan& plan, RunState& state, const Saving& saving,
                        const RunOptions& options) {
  const std::uint64_t resumed = rounds_in(state.segments);
  const std::uint64_t total = rounds_of_shard(job, plan.rounds, state.shard) - resumed;
  const auto show = [&](std::uint64_t done) {
    if (options.on_progress) {
      options.on_progress(done, total);
    }
  };
  const std::unique_ptr<BlockExecutor> executor =
      options.cluster != nullptr ? make_cluster_executor(*options.cluster) : std::make_unique<BlockExecutor>();
  show(0);
  RunResult result = continue_run(job, plan, state, *executor, {.stop = options.stop, .on_progress = show}, saving);
  show(result.total.rounds - resumed);
  return result;
}

Report play_spec(const RunSpec& spec, const RunLength& length, const RunOptions& options) {
  check_levels(spec.alpha, spec.confidence);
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
  const std::unique_ptr<Task> task = prepare(spec);
  const RunPlan plan = plan_of(*task, length, options, saved);
  RunState state{.identity = task->identity(),
                 .spec = run_spec_bytes(spec),
                 .seed = plan.seed,
                 .rounds = plan.rounds,
                 .shard = shard};
  if (checkpoint) {
    checkpoint->resume(state, task->job());
  }
  const std::uint64_t resumed = rounds_in(state.segments);

  Report report = task->report(plan, play_the_rest(task->job(), plan, state, saving, options), options.stop);
  if (shard.count > 1) {
    report.run.emplace_back("shard", fmt::format("{}/{}", shard.index + 1, shard.count));
    report.notes.push_back(fmt::format("This is one shard's share. {} on all the state files reports on the whole run.",
                                       command_words("merge")));
  }
  if (resumed > 0) {
    report.execution.emplace_back("resumed", static_cast<std::int64_t>(resumed));
  }
  if (options.cluster != nullptr && options.cluster->ranks() > 1) {
    report.execution.emplace_back("ranks", std::int64_t{options.cluster->ranks()});
  }
  if (checkpoint && checkpoint->is_behind()) {
    report.execution.emplace_back("unsaved", true);
  }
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
  const RunSpec spec{.game = GameBundle::of(request.game),
                     .bet = request.bet,
                     .alpha = request.alpha,
                     .confidence = request.confidence,
                     .claims = request.claims,
                     .against = request.against ? std::optional(GameBundle::of(*request.against)) : std::nullopt};
  return play_spec(spec, {.rounds = request.rounds, .precision = request.precision, .by_default = default_rounds},
                   options);
}

Report run_sessions(const SessionRequest& request, const RunOptions& options) {
  check_range("sessions", request.sessions, 1, max_rounds);
  check_range("unit", request.unit, 1, SessionRequest::amount_limit);
  check_range("bankroll", request.bankroll, 1, SessionRequest::amount_limit);
  check_range("goal", request.goal, 1, SessionRequest::amount_limit);
  check_range("max_rounds", request.max_rounds, 1, SessionRequest::max_rounds_limit);
  check_range("max_states", request.max_states, 0, SessionRequest::max_states_limit);
  if (request.strategies.empty()) {
    throw InputError("a session needs a strategy; give one, as in " + option_words("strategy", "martingale"));
  }
  const RunSpec spec{.game = GameBundle::of(request.game),
                     .bet = request.bet,
                     .alpha = request.alpha,
                     .confidence = request.confidence,
                     .strategies = request.strategies,
                     .unit = request.unit,
                     .bankroll = request.bankroll,
                     .goal = request.goal,
                     .max_rounds = request.max_rounds,
                     .max_states = request.max_states};
  return play_spec(spec, {.rounds = request.sessions, .by_default = default_sessions}, options);
}

Report merge_checkpoints(const std::vector<std::filesystem::path>& paths, const std::atomic<bool>* stop) {
  if (paths.empty()) {
    throw InputError("there is nothing to merge; give the state file of every shard");
  }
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
  Report report = task->report(plan, result, stop);
  report.execution = {{"version", version()}, {"shards", static_cast<std::int64_t>(paths.size())}};
  return report;
}

}  // namespace longrun
