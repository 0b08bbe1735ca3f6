#include "games/table/session/session.hpp"

#include "cli/commands/commands.hpp"
#include "cli/interrupt.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "cli/watched_run.hpp"
#include "games/table/lua/strategies.hpp"

namespace longrun::cli {
namespace {

constexpr std::uint64_t default_sessions = 100'000;
constexpr Money default_bankroll_units = 100;

VisitTerms read_terms(const Arguments& arguments, const BettingTable& table) {
  const auto money = [&](const char* key) -> std::optional<Money> { return arguments.count(key, 1, max_money); };
  const Money unit = money("--unit").value_or(table.limits().min_bet);
  return {.bet = arguments.has("--bet") ? table.find_bet(arguments.required("--bet", "")) : BetId{0},
          .unit = unit,
          .bankroll = money("--bankroll").value_or(std::min(default_bankroll_units * unit, max_money)),
          .goal = money("--goal"),
          .max_rounds = arguments.count("--max-rounds", 1, largest_max_rounds)};
}

int run_session(const Arguments& arguments) {
  const RunPlan plan = read_plan(arguments, arguments.count("--sessions", 1, max_rounds).value_or(default_sessions));
  const CheckOptions options = read_check_options(arguments);
  const std::uint64_t max_states = arguments.count("--max-states", 0, largest_max_states).value_or(default_max_states);
  const std::unique_ptr<Ruleset> rules = read_game(arguments);
  const VisitTerms terms = read_terms(arguments, *rules->table());
  std::vector<Strategy> strategies;
  for (const std::string& name : arguments.all_required("--strategy", "martingale")) {
    strategies.push_back(load_strategy(name));
  }
  const Output output(arguments, rules->source.files);

  const Session session(*rules, strategies, terms);
  const RunResult result = run_watched(session, plan);
  return output.deliver(analyse(session, plan, result, options, max_states, &stop_on_signal()));
}

}  // namespace

Command session_command() {
  return {
      .name = "session",
      .summary = "Play many visits of a player with a bankroll and a strategy",
      .options = {shared("--game"),
                  {"--strategy", "NAME|FILE",
                   "A built-in strategy or a Lua file; repeat it to compare on the same dice", true},
                  shared("--bet"),
                  {"--unit", "N", "The base stake; by default the table's least"},
                  {"--bankroll", "N", "The starting money; by default 100 units"},
                  {"--goal", "N", "The money at which to stop"},
                  {"--max-rounds", "N", "The most spins or rolls before open bets are played out"},
                  {"--sessions", "N", "How many visits; by default 1e5"},
                  {"--max-states", "N", "The most states to solve exactly; by default 1e6, and 0 skips it"},
                  shared("--seed"),
                  shared("--threads"),
                  shared("--isa"),
                  shared("--alpha"),
                  shared("--confidence"),
                  shared("--format"),
                  shared("--output")},
      .examples =
          {"session --game roulette --strategy martingale --bankroll 63 --goal 64",
           "session --game craps --strategy pass-odds --strategy iron-cross --unit 10 --bankroll 500 --max-rounds 100"},
      .run = run_session};
}

}  // namespace longrun::cli
