#include "games/run/task.hpp"

#include <algorithm>

#include "analysis/stats/run_fields.hpp"
#include "games/lua/strategies.hpp"
#include "games/session/session_job.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

constexpr Money default_bankroll_units = 100;

class RunTask final : public Task {
 public:
  explicit RunTask(const Recipe& recipe)
      : experiment_(load_game(recipe.game)->experiment(recipe.bet)),
        options_{.alpha = recipe.alpha, .confidence = recipe.confidence} {
    experiment_.claims.insert(experiment_.claims.end(), recipe.claims.begin(), recipe.claims.end());
    if (recipe.against) {
      const std::unique_ptr<Ruleset> rules = load_game(*recipe.against);
      other_ = rules->experiment(rules->source.info.kind == experiment_.info.kind ? experiment_.bet : "");
      options_.against = &other_;
    }
    // A report on no rounds meets any fault in the options and claims.
    analyse(experiment_, {}, {.total = experiment_.game->empty_tally()}, options_);
  }
  RunTask(const RunTask&) = delete;
  RunTask& operator=(const RunTask&) = delete;
  ~RunTask() override = default;

  [[nodiscard]] const Job& job() const override { return *experiment_.game; }

  [[nodiscard]] JobIdentity identity() const override {
    return {{"command", "run"}, {"game digest", experiment_.info.digest}, {"bet", experiment_.bet}};
  }

  [[nodiscard]] std::uint64_t rounds_for(double precision) const override {
    return rounds_for_precision(experiment_.model, precision, options_.confidence);
  }

  [[nodiscard]] Report report(const RunPlan& plan, const RunResult& result,
                              const std::atomic<bool>* /*stop*/) const override {
    return analyse(experiment_, plan, result, options_);
  }

 private:
  Experiment experiment_;
  Experiment other_;
  CheckOptions options_;
};

// A called bet is several chips, so the least that the table takes on it may be above `min_bet`.
Money least_stake_on(const BettingTable& table, BetId bet) {
  constexpr Money most_chips = 40;
  const Money least = table.limits().min_bet;
  for (Money amount = least; amount < least + most_chips; ++amount) {
    if (Layout layout; table.carry_out(layout, {.bet = bet, .amount = amount}, max_money).refusal.empty()) {
      return amount;
    }
  }
  return least;
}

Session session_of(const Recipe& recipe) {
  const std::unique_ptr<Ruleset> rules = load_game(recipe.game);
  const std::shared_ptr<const BettingTable> table = rules->table();
  const auto money = [](std::optional<std::uint64_t> amount) -> std::optional<Money> { return amount; };
  const BetId bet = recipe.bet.empty() ? BetId{0} : table->find_bet(recipe.bet);
  const Money unit = money(recipe.unit).value_or(least_stake_on(*table, bet));
  std::vector<Strategy> strategies;
  strategies.reserve(recipe.strategies.size());
  for (const NamedText& file : recipe.strategies) {
    strategies.push_back(parse_strategy(file.text, file.label));
  }
  return {*rules,
          strategies,
          {.bet = bet,
           .unit = unit,
           .bankroll = money(recipe.bankroll).value_or(std::min(default_bankroll_units * unit, max_money)),
           .goal = money(recipe.goal),
           .max_rounds = recipe.max_rounds}};
}

class SessionTask final : public Task {
 public:
  explicit SessionTask(const Recipe& recipe)
      : session_(session_of(recipe)),
        options_{.alpha = recipe.alpha, .confidence = recipe.confidence},
        max_states_(recipe.max_states.value_or(default_max_states)) {
    check_levels(recipe.alpha, recipe.confidence);
  }

  [[nodiscard]] const Job& job() const override { return session_; }

  [[nodiscard]] JobIdentity identity() const override {
    const VisitTerms& terms = session_.terms();
    const auto text_of = [](const auto& number) { return number ? std::to_string(*number) : "none"; };
    JobIdentity identity{{"command", "session"},
                         {"game digest", session_.game().digest},
                         {"bet", session_.table().bet_names()[terms.bet]},
                         {"unit", std::to_string(terms.unit)},
                         {"bankroll", std::to_string(terms.bankroll)},
                         {"goal", text_of(terms.goal)},
                         {"max-rounds", text_of(terms.max_rounds)}};
    for (std::size_t i = 0; i < session_.strategies().size(); ++i) {
      identity.emplace_back("digest of strategy " + std::to_string(i + 1), session_.strategies()[i].digest);
    }
    return identity;
  }

  [[nodiscard]] std::uint64_t rounds_for(double /*precision*/) const override {
    throw InputError("a session's length is set with --sessions");
  }

  [[nodiscard]] Report report(const RunPlan& plan, const RunResult& result,
                              const std::atomic<bool>* stop) const override {
    return analyse(session_, plan, result, options_, max_states_, stop);
  }

 private:
  Session session_;
  CheckOptions options_;
  std::uint64_t max_states_;
};

}  // namespace

std::unique_ptr<Task> prepare(const Recipe& recipe) {
  if (recipe.strategies.empty()) {
    return std::make_unique<RunTask>(recipe);
  }
  return std::make_unique<SessionTask>(recipe);
}

}  // namespace longrun
