#include "games/run/task.hpp"

#include <algorithm>

#include "analysis/stats/run_fields.hpp"
#include "games/lua/strategies.hpp"
#include "games/session/session_job.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

constexpr Money default_bankroll_units = 100;

class RunTask final : public Task {
 public:
  explicit RunTask(const RunSpec& spec)
      : experiment_(spec.breakdown ? spec.game.rules->breakdown(spec.bet) : spec.game.rules->experiment(spec.bet)),
        has_breakdown_(spec.breakdown),
        options_{.alpha = spec.alpha, .confidence = spec.confidence} {
    experiment_.claims.insert(experiment_.claims.end(), spec.claims.begin(), spec.claims.end());
    if (spec.against) {
      const std::shared_ptr<const Ruleset>& rules = spec.against->rules;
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
    JobIdentity identity{{"command", "run"}, {"game digest", experiment_.info.digest}, {"bet", experiment_.bet}};
    if (has_breakdown_) {
      identity.emplace_back("breakdown", "full");
    }
    return identity;
  }

  [[nodiscard]] std::optional<std::uint64_t> rounds_for(double precision) const override {
    if (needs_run_for_precision(experiment_.model)) {
      return std::nullopt;
    }
    return rounds_for_precision(experiment_.model, precision, options_.confidence);
  }

  [[nodiscard]] PrecisionReached reached(double precision, const Tally& total) const override {
    return precision_reached(experiment_.model, total, precision, options_.confidence);
  }

  [[nodiscard]] Report report(const RunPlan& plan, const RunResult& result,
                              const std::atomic<bool>* /*stop*/) const override {
    return analyse(experiment_, plan, result, options_);
  }

 private:
  Experiment experiment_;
  bool has_breakdown_;
  Experiment other_;
  CheckOptions options_;
};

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

SessionJob session_of(const RunSpec& spec) {
  const std::shared_ptr<const Ruleset>& rules = spec.game.rules;
  const std::shared_ptr<const BettingTable> table = rules->table();
  const auto money = [](std::optional<std::uint64_t> amount) -> std::optional<Money> { return amount; };
  const BetId bet = spec.bet.empty() ? BetId{0} : table->find_bet(spec.bet);
  const Money unit = money(spec.unit).value_or(least_stake_on(*table, bet));
  std::vector<Strategy> strategies;
  strategies.reserve(spec.strategies.size());
  for (const StrategyScript& file : spec.strategies) {
    strategies.push_back(parse_strategy(file.text, file.label));
  }
  return {*rules,
          strategies,
          {.bet = bet,
           .unit = unit,
           .bankroll = money(spec.bankroll).value_or(std::min(default_bankroll_units * unit, max_money)),
           .goal = money(spec.goal),
           .max_rounds = spec.max_rounds}};
}

class SessionTask final : public Task {
 public:
  explicit SessionTask(const RunSpec& spec)
      : session_(session_of(spec)),
        options_{.alpha = spec.alpha, .confidence = spec.confidence},
        max_states_(spec.max_states.value_or(default_max_states)) {
    check_levels(spec.alpha, spec.confidence);
  }

  [[nodiscard]] const Job& job() const override { return session_; }

  [[nodiscard]] JobIdentity identity() const override {
    const SessionTerms& terms = session_.terms();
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

  [[nodiscard]] std::optional<std::uint64_t> rounds_for(double /*precision*/) const override {
    throw InputError("a session's length is set with " + option_words("sessions"));
  }

  [[nodiscard]] Report report(const RunPlan& plan, const RunResult& result,
                              const std::atomic<bool>* stop) const override {
    return analyse(session_, plan, result, options_, max_states_, stop);
  }

 private:
  SessionJob session_;
  CheckOptions options_;
  std::uint64_t max_states_;
};

}  // namespace

std::unique_ptr<Task> prepare(const RunSpec& spec) {
  if (spec.strategies.empty()) {
    return std::make_unique<RunTask>(spec);
  }
  return std::make_unique<SessionTask>(spec);
}

}  // namespace longrun
