#include "commands/commands.hpp"
#include "options.hpp"

namespace longrun::cli {
namespace {

int run_session(const Arguments& arguments, Cluster* cluster) {
  std::vector<std::filesystem::path> inputs;
  SessionRequest request = read_session(arguments, inputs);
  request.sessions = arguments.count("--sessions", 1, max_rounds);
  request.max_states = arguments.count("--max-states", 0, SessionRequest::max_states_limit);
  request.alpha = read_alpha(arguments);
  request.confidence = read_confidence(arguments);
  return deliver_run(arguments, inputs, cluster,
                     [&](const RunOptions& options) { return run_sessions(request, options); });
}

}  // namespace

Command session_command(Cluster* cluster) {
  return {
      .name = "session",
      .summary = "Play many sessions of a player with a bankroll and a strategy",
      .options = {shared("--game"),
                  shared("--set"),
                  {"--strategy", "NAME|FILE",
                   "Built in or a Lua file, by default flat; repeat it to compare on the same dice", true},
                  shared("--param"),
                  shared("--bet"),
                  shared("--unit"),
                  {"--bankroll", "N", "The starting money; by default 100 units"},
                  shared("--goal"),
                  shared("--max-rounds"),
                  shared("--max-shooters"),
                  {"--sessions", "N", "How many sessions; by default 1e5 at craps and roulette, and 1e4 elsewhere"},
                  {"--max-states", "N", "The most states to solve exactly; by default 1e6, and 0 skips it"},
                  shared("--seed"),
                  shared("--threads"),
                  shared("--isa"),
                  shared("--alpha"),
                  shared("--confidence"),
                  shared("--checkpoint"),
                  shared("--checkpoint-every"),
                  shared("--shard"),
                  shared("--encoding"),
                  shared("--format"),
                  shared("--output")},
      .examples =
          {"session --game slot --bankroll 100",
           "session --game roulette --strategy capped-martingale --param steps=3,5,7 --max-rounds 100",
           "session --game roulette --strategy martingale --bankroll 63 --goal 64",
           "session --game craps --strategy pass-odds --strategy iron-cross --unit 10 --bankroll 500 --max-rounds 100"},
      .run = [cluster](const Arguments& arguments) { return run_session(arguments, cluster); }};
}

}  // namespace longrun::cli
