#include "games/session/session_job.hpp"

#include "cli/commands/commands.hpp"
#include "cli/long_command.hpp"
#include "cli/options.hpp"
#include "games/lua/strategies.hpp"

namespace longrun::cli {
namespace {

constexpr std::uint64_t default_sessions = 100'000;

int run_session(const Arguments& arguments, BlockExecutor& executor) {
  LongRequest request{.spec = start_spec(arguments),
                      .rounds = arguments.count("--sessions", 1, max_rounds),
                      .default_rounds = default_sessions};
  RunSpec& spec = request.spec;
  spec.unit = arguments.count("--unit", 1, max_money);
  spec.bankroll = arguments.count("--bankroll", 1, max_money);
  spec.goal = arguments.count("--goal", 1, max_money);
  spec.max_rounds = arguments.count("--max-rounds", 1, largest_max_rounds);
  spec.max_states = arguments.count("--max-states", 0, largest_max_states);
  for (const std::string& name : arguments.all_required("--strategy", "martingale")) {
    spec.strategies.push_back(read_strategy(name));
    request.inputs.emplace_back(name);
  }
  return run_long_command(arguments, request, executor);
}

}  // namespace

Command session_command(BlockExecutor& executor) {
  return {
      .name = "session",
      .summary = "Play many sessions of a player with a bankroll and a strategy",
      .options = {shared("--game"),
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
                  shared("--format"),
                  shared("--output")},
      .examples =
          {"session --game roulette --strategy martingale --bankroll 63 --goal 64",
           "session --game craps --strategy pass-odds --strategy iron-cross --unit 10 --bankroll 500 --max-rounds 100"},
      .run = [&executor](const Arguments& arguments) { return run_session(arguments, executor); }};
}

}  // namespace longrun::cli
