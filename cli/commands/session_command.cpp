#include "commands/commands.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/games/rows.hpp"
#include "options.hpp"
#include "output.hpp"
#include "terminal.hpp"

namespace longrun::cli {
namespace {

// The sessions are played again, since a resumed run or a cluster's has not played them all here.
void save_session_rows(SessionRequest request, const RunOptions& options, const std::string& path, Report& report) {
  request.sessions = std::max<std::int64_t>(1, std::get<std::int64_t>(find_field(report.run, "sessions")));
  const std::uint64_t seed = std::stoull(std::get<std::string>(find_field(report.run, "seed")));
  try {
    save_rows_until_signal(*session_rows(request, seed, options.threads), path);
  } catch (const SystemError& error) {
    complain(error.what());
    report.execution.emplace_back("unsaved", true);
  }
}

int run_session(const Arguments& arguments, Cluster* cluster) {
  std::vector<std::filesystem::path> inputs;
  SessionRequest request = read_session(arguments, inputs);
  request.sessions = arguments.count("--sessions", 1, max_rounds);
  request.max_states = arguments.count("--max-states", 0, SessionRequest::max_states_limit);
  request.alpha = read_alpha(arguments);
  request.confidence = read_confidence(arguments);
  if (arguments.has("--rows")) {
    std::vector<std::filesystem::path> others = inputs;
    for (const char* key : {"--output", "--checkpoint"}) {
      std::ranges::copy(arguments.all(key), std::back_inserter(others));
    }
    check_rows_path(arguments.text("--rows"), "rows", others);
  }
  const auto play = [&](const RunOptions& options) {
    Report report = run_sessions(request, options);
    if (arguments.has("--rows")) {
      save_session_rows(request, options, arguments.text("--rows"), report);
    }
    return report;
  };
  return deliver_run(arguments, inputs, cluster, play, /*counts_each=*/true);
}

}  // namespace

Command session_command(Cluster* cluster) {
  return {
      .name = "session",
      .summary = "Play many sessions of a player with a bankroll and a strategy",
      .options = grouped(
          {shared("--game"),
           {"--strategy", "NAME|FILE", "Built in or a Lua file, by default flat; repeat it to compare on the same dice",
            true},
           {"--bankroll", "N", "The starting money; by default 100 units"},
           shared("--goal"),
           shared("--max-rounds"),
           {"--sessions", "N", "How many sessions; by default 1e5 at craps and roulette, and 1e4 elsewhere"},
           shared("--seed"),
           shared("--output")},
          {{"The game and the player",
            {shared("--set"), shared("--bet"), shared("--unit"), shared("--param"), shared("--max-shooters")}},
           {"Checks and figures",
            {{"--max-states", "N", "The most states to solve exactly; by default 1e6, and 0 skips it"},
             shared("--alpha"),
             shared("--confidence")}},
           {"Long runs",
            {shared("--checkpoint"), shared("--checkpoint-every"), shared("--shard"), shared("--threads"),
             shared("--isa")}},
           {"Files and formats",
            {{"--rows", "FILE", "Also write a row for each session, to a .csv or .jsonl file", false, {"--shard"}},
             shared("--encoding"),
             shared("--format")}}}),
      .examples =
          {"session --game slot --bankroll 100",
           "session --game roulette --strategy capped-martingale --param steps=3,5,7 --max-rounds 100",
           "session --game roulette --strategy martingale --bankroll 63 --goal 64",
           "session --game craps --strategy pass-odds --strategy iron-cross --unit 10 --bankroll 500 --max-rounds 100"},
      .run = [cluster](const Arguments& arguments) { return run_session(arguments, cluster); }};
}

}  // namespace longrun::cli
