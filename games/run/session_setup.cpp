#include "games/run/session_setup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/support/option_range.hpp"
#include "engine/support/text.hpp"
#include "games/lua/strategies.hpp"
#include "games/session/machine_table.hpp"
#include "games/session/session_narration.hpp"
#include "games/session/session_rows.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"
#include "longrun/games/rows.hpp"

namespace longrun {
namespace {

constexpr Money default_bankroll_units = 100;
// This leaves a session room to win before it is cut.
constexpr Money max_starting_money = session_money_limit / 10;

// A game says that it lacks an optional part by throwing.
template <class Get>
auto part_or_null(Get get) -> decltype(get()) {
  try {
    return get();
  } catch (const InputError&) {
    return nullptr;
  }
}

// A called bet is several chips, so the least that the table takes on it may be above `min_bet`.
Money least_stake_on(const BettingTable& table, BetId bet) {
  constexpr Money max_chips = 40;
  const Money least = table.limits().min_bet;
  for (Money amount = least; amount < least + max_chips; ++amount) {
    if (Layout layout; table.carry_out(layout, {.bet = bet, .amount = amount}, max_money).refusal.empty()) {
      return amount;
    }
  }
  return least;
}

std::optional<Money> in_parts(const char* option, std::optional<std::uint64_t> amount, Money parts) {
  if (const auto most = static_cast<std::uint64_t>(max_starting_money / parts); amount > most) {
    throw InputError(fmt::format("this game's pays have such fine decimals that {} can be at most {}",
                                 option_words(option), with_commas(most)));
  }
  return amount ? std::optional(static_cast<Money>(*amount) * parts) : std::nullopt;
}

SessionTerms terms_of(const SessionRequest& request, const BettingTable& table) {
  const BetId bet = request.bet.empty() || as_machine(table) != nullptr ? BetId{0} : table.find_bet(request.bet);
  const Money parts = table.money_parts();
  const Money unit = in_parts("unit", request.unit, table.stake_cost()).value_or(least_stake_on(table, bet));
  const Money most = std::min(max_money, max_starting_money / parts) * parts;
  return {
      .bet = bet,
      .unit = unit,
      .bankroll = in_parts("bankroll", request.bankroll, parts).value_or(std::min(default_bankroll_units * unit, most)),
      .goal = in_parts("goal", request.goal, parts),
      .max_rounds = request.max_rounds,
      .max_shooters = request.max_shooters};
}

using ParameterChoice = std::map<std::string, std::string>;

// The last parameter varies fastest.
std::vector<ParameterChoice> choices_of(const std::vector<StrategyParameter>& parameters,
                                        const std::vector<std::string>& taken) {
  std::vector<ParameterChoice> choices(1);
  for (const auto& [name, values] : parameters) {
    if (std::ranges::find(taken, name) == taken.end()) {
      continue;
    }
    if (choices.size() * values.size() > max_strategies) {
      throw InputError(fmt::format("the values of {} make more than {} strategies; give fewer", option_words("param"),
                                   max_strategies));
    }
    for (const ParameterChoice& earlier : std::exchange(choices, {})) {
      for (const std::string& value : values) {
        choices.emplace_back(earlier).emplace(name, value);
      }
    }
  }
  return choices;
}

void check_parameters(const std::vector<StrategyParameter>& parameters, const std::vector<std::string>& taken) {
  for (const auto& [name, values] : parameters) {
    if (taken.empty()) {
      throw InputError(
          fmt::format("no strategy here takes {}; a strategy lists what it takes in 'params', and a game's parameter "
                      "is changed with {}",
                      in_quotes(name), option_words("set", "params." + printable(name) + "=VALUE")));
    }
    if (std::ranges::find(taken, name) == taken.end()) {
      throw InputError(unknown_name("parameter", name, taken));
    }
    if (values.empty() || std::ranges::count(parameters, name, &StrategyParameter::name) > 1) {
      throw InputError(fmt::format("give {} once, with all its values, as in {}", in_quotes(name),
                                   option_words("param", printable(name) + "=3,4,5")));
    }
  }
}

std::vector<Strategy> strategies_of(const SessionRequest& request) {
  std::vector<Strategy> strategies;
  std::vector<std::string> all_taken;
  for (const StrategyScript& file : request.strategies) {
    const std::vector<std::string> taken = parse_strategy(file.text, file.label).parameters;
    all_taken.insert(all_taken.end(), taken.begin(), taken.end());
    for (const ParameterChoice& choice : choices_of(request.parameters, taken)) {
      strategies.push_back(parse_strategy(file.text, file.label, choice));
    }
  }
  check_parameters(request.parameters, all_taken);
  return strategies;
}

}  // namespace

SessionRequest checked_sessions(SessionRequest request) {
  check_range("sessions", request.sessions, 1, max_rounds);
  check_range("unit", request.unit, 1, SessionRequest::amount_limit);
  check_range("bankroll", request.bankroll, 1, SessionRequest::amount_limit);
  check_range("goal", request.goal, 1, SessionRequest::amount_limit);
  check_range("max_rounds", request.max_rounds, 1, SessionRequest::max_rounds_limit);
  check_range("max_shooters", request.max_shooters, 1, SessionRequest::max_rounds_limit);
  check_range("max_states", request.max_states, 0, SessionRequest::max_states_limit);
  request.game = request.game.checked();
  if (request.strategies.empty()) {
    request.strategies = {StrategyScript::load("flat")};
  }
  return request;
}

std::uint64_t default_sessions(const SessionJob& job) {
  // A machine's rounds take far longer to play than a table's.
  return as_machine(job.table()) != nullptr ? 10'000 : 100'000;
}

SessionJob session_of(const SessionRequest& request) {
  const Ruleset& rules = *request.game.rules();
  std::vector<Strategy> strategies = strategies_of(request);
  std::shared_ptr<const BettingTable> table = part_or_null([&] { return rules.table(); });
  if (!table) {
    table = std::make_shared<MachineTable>(rules.experiment(request.bet), rules.short_plays(request.bet));
  }
  return {rules.source.info, table, std::move(strategies), terms_of(request, *table)};
}

std::unique_ptr<RowReader> session_rows(const SessionRequest& request, std::uint64_t seed, unsigned threads) {
  const auto job = std::make_shared<const SessionJob>(session_of(checked_sessions(request)));
  return read_sessions(job,
                       {.rounds = request.sessions.value_or(default_sessions(*job)), .seed = seed, .threads = threads});
}

Report replay_session(const SessionRequest& request, const SessionReplay& replay) {
  check_range("session", replay.session, 1, max_rounds);
  const SessionRequest checked = checked_sessions(request);
  const SessionJob job = session_of(checked);
  if (job.strategies().size() > 1) {
    throw InputError(fmt::format("one session is told at a time; give one {}, and one value for each {}",
                                 option_words("strategy"), option_words("param")));
  }
  const std::unique_ptr<Narrator> narrator =
      as_machine(job.table()) != nullptr ? part_or_null([&] { return checked.game.rules()->narrator(request.bet); })
                                         : nullptr;
  return narrate_session(job, narrator.get(), replay);
}

}  // namespace longrun
