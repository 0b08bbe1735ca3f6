#include "games/run/task.hpp"

#include "analysis/stats/run_fields.hpp"
#include "games/run/session_setup.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

constexpr std::uint64_t default_rounds = 10'000'000;

class RunTask final : public Task {
 public:
  explicit RunTask(const RunRequest& request)
      : rules_(request.game.rules()),
        experiment_(request.breakdown ? rules_->breakdown(request.bet) : rules_->experiment(request.bet)),
        game_(experiment_.game),
        has_breakdown_(request.breakdown),
        options_{.alpha = request.alpha, .confidence = request.confidence} {
    experiment_.claims.insert(experiment_.claims.end(), request.claims.begin(), request.claims.end());
    if (request.against) {
      other_rules_ = request.against->rules();
      other_ = other_rules_->experiment(other_rules_->source.info.kind == experiment_.info.kind ? experiment_.bet : "");
      options_.against = &other_;
    }
    // A report on no rounds meets any fault in the options and claims.
    analyse(experiment_, {}, {.total = experiment_.game->empty_tally()}, options_);
  }
  RunTask(const RunTask&) = delete;
  RunTask& operator=(const RunTask&) = delete;
  ~RunTask() override = default;

  [[nodiscard]] const Job& job() const override { return *game_; }
  [[nodiscard]] std::uint64_t default_length() const override { return default_rounds; }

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

  void solve_for(const RunPlan& plan) override {
    rules_->solve_for_run(plan, experiment_);
    if (other_rules_) {
      other_rules_->solve_for_run(plan, other_);
    }
  }

  [[nodiscard]] Report report(const RunPlan& plan, const RunResult& result) const override {
    return analyse(experiment_, plan, result, options_);
  }

 private:
  std::shared_ptr<const Ruleset> rules_;
  Experiment experiment_;
  // The job must outlive an experiment that is replaced during the run.
  std::shared_ptr<const Game> game_;
  bool has_breakdown_;
  std::shared_ptr<const Ruleset> other_rules_;
  Experiment other_;
  CheckOptions options_;
};

class SessionTask final : public Task {
 public:
  explicit SessionTask(const SessionRequest& request)
      : session_(session_of(request)),
        options_{.alpha = request.alpha, .confidence = request.confidence},
        max_states_(request.max_states.value_or(default_max_states)) {
    check_levels(request.alpha, request.confidence);
  }

  [[nodiscard]] const Job& job() const override { return session_; }

  [[nodiscard]] std::uint64_t default_length() const override { return default_sessions(session_); }

  [[nodiscard]] JobIdentity identity() const override {
    const SessionTerms& terms = session_.terms();
    const BettingTable& table = session_.table();
    const auto text_of = [](const auto& number) { return number ? std::to_string(*number) : "none"; };
    JobIdentity identity{{"command", "session"},
                         {"game digest", session_.game().digest},
                         {"bet", table.bet_names()[terms.bet]},
                         {"unit", std::to_string(terms.unit / table.stake_cost())},
                         {"bankroll", std::to_string(terms.bankroll / table.money_parts())},
                         {"goal", terms.goal ? std::to_string(*terms.goal / table.money_parts()) : "none"},
                         {"max-rounds", text_of(terms.max_rounds)}};
    if (terms.max_shooters) {
      identity.emplace_back("max-shooters", text_of(terms.max_shooters));
    }
    if (table.money_parts() != 1) {
      identity.emplace_back("count of parts in a bet", std::to_string(table.money_parts()));
    }
    for (std::size_t i = 0; i < session_.strategies().size(); ++i) {
      identity.emplace_back("digest of strategy " + std::to_string(i + 1), session_.strategies()[i].digest);
    }
    return identity;
  }

  [[nodiscard]] std::optional<std::uint64_t> rounds_for(double /*precision*/) const override {
    throw InputError("a session's length is set with " + option_words("sessions"));
  }

  [[nodiscard]] Report report(const RunPlan& plan, const RunResult& result) const override {
    return analyse(session_, plan, result, options_, max_states_);
  }

 private:
  SessionJob session_;
  CheckOptions options_;
  std::uint64_t max_states_;
};

}  // namespace

std::unique_ptr<Task> prepare(const RunSpec& spec) {
  if (const auto* run = std::get_if<RunRequest>(&spec)) {
    return std::make_unique<RunTask>(*run);
  }
  return std::make_unique<SessionTask>(std::get<SessionRequest>(spec));
}

}  // namespace longrun
