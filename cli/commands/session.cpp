
#include "commands/commands.hpp"
#include "options.hpp"

namespace longrun::cli {
namespace {

int run_session(const Arguments& arguments, Cluster* cluster) {
  SessionRequest request{.game = read_game(arguments),
                         .bet = arguments.text("--bet"),
                         .unit = arguments.count("--unit", 1, SessionRequest::amount_limit),
                         .bankroll = arguments.count("--bankroll", 1, SessionRequest::amount_limit),
                         .goal = arguments.count("--goal", 1, SessionRequest::amount_limit),
                         .max_rounds = arguments.count("--max-rounds", 1, SessionRequest::max_rounds_limit),
                         .sessions = arguments.count("--sessions", 1, max_rounds),
                         .max_states = arguments.count("--max-states", 0, SessionRequest::max_states_limit),
                         .alpha = read_alpha(arguments),
                         .confidence = read_confidence(arguments)};
  std::vector<std::filesystem::path> inputs = request.game.rules()->source.files;
  for (const std::string& name : arguments.required("--strategy", "martingale")) {
    request.strategies.push_back(StrategyScript::load(name, read_encoding(arguments, name)));
    inputs.emplace_back(name);
  }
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
                   "A built-in strategy or a Lua file; repeat it to compare on the same dice", true},
                  shared("--bet"),
                  {"--unit", "N", "The base stake; by default the table's least"},
                  {"--bankroll", "N", "The starting money; by default 100 units"},
                  {"--goal", "N", "The money at which to stop"},
                  {"--max-rounds", "N", "The most spins or rolls before open bets are played out"},
                  {"--sessions", "N", "How many sessions; by default 1e5"},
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
          {"session --game roulette --strategy martingale --bankroll 63 --goal 64",
           "session --game craps --strategy pass-odds --strategy iron-cross --unit 10 --bankroll 500 --max-rounds 100"},
      .run = [cluster](const Arguments& arguments) { return run_session(arguments, cluster); }};
}

}  // namespace longrun::cli
