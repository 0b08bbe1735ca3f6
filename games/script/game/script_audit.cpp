#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/audit/logs/stake_columns.hpp"
#include "analysis/report/figures.hpp"
#include "engine/support/lists.hpp"
#include "games/audit/extra_stake_audit.hpp"
#include "games/audit/stake_audit.hpp"
#include "games/script/game/outcome_audit.hpp"
#include "games/script/game/script_game.hpp"
#include "games/script/game/script_rules.hpp"

namespace longrun::script {
namespace {

// A log shows what was paid and not why, so outcomes that pay alike are one.
class SolvedStakes final : public StakedGame {
 public:
  explicit SolvedStakes(const Model& model) {
    std::map<Fraction, double> chances;
    for (const Outcome& outcome : model.outcomes) {
      chances[outcome.pay.value_or(0)] += outcome.probability.value_or(Exact()).value;
    }
    for (const auto& [pay, chance] : chances) {
      pays_.push_back(to_double(pay));
      outcomes.push_back({.name = "Pays " + show_number(pays_.back()), .probability = Exact::numeric(chance)});
    }
    can_lose = pays_.front() == 0;
    knows_pays = true;
  }

  [[nodiscard]] Paid read(const StakeRow& row) const override {
    const auto stake = static_cast<double>(row.stake);
    const std::size_t place = nearest_place(pays_, static_cast<double>(row.win) / stake);
    return {.outcome = place, .is_payable = is_logged_as(pays_[place] * stake, row.win)};
  }

 private:
  // They are in rising order.
  std::vector<double> pays_;
};

class UnsolvedStakes final : public StakedGame {
 public:
  explicit UnsolvedStakes(const Model& model) {
    outcomes = mapped(model.outcomes, [](const Outcome& outcome) { return OutcomeRow{.name = outcome.name}; });
  }

  [[nodiscard]] Paid read(const StakeRow& row) const override {
    const LoggedAmount win = ((row.win * units_in_bet) + row.stake - 1) / row.stake;
    return {.outcome = InterpretedGame::outcome_of(static_cast<std::uint64_t>(std::min<LoggedAmount>(win, INT64_MAX)))};
  }
};

std::shared_ptr<const StakedGame> staked_game_of(const Experiment& experiment) {
  const Model& model = experiment.model;
  std::shared_ptr<StakedGame> staked;
  if (model.outcomes.front().probability) {
    staked = std::make_shared<SolvedStakes>(model);
  } else {
    staked = std::make_shared<UnsolvedStakes>(model);
  }
  staked->game = experiment.game;
  staked->rtp = model.measures.front();
  staked->outcome_noun = "pay";
  return staked;
}

class ScriptAuditor final : public Auditor {
 public:
  explicit ScriptAuditor(const Ruleset& rules) : rules_(rules) {}

  [[nodiscard]] ReadLog read(const AuditRequest& request) const override {
    const Experiment experiment = rules_.experiment(request.bet);
    refuse_if_carrying(*experiment.game);
    LogRows rows(request.log, true);
    const LogRequest& log = request.log;
    const bool asks_for_outcomes = !log.columns.empty() || !log.read_as.empty() || log.each_column;
    // Stakes and wins take two columns.
    const bool has_one_column = !rows.sample().empty() && std::ranges::all_of(rows.sample(), [](const SampleRow& row) {
      return row.cells.size() == 1;
    });
    if (asks_for_outcomes || (!has_stake_options(request) && !shows_stakes_and_wins(rows) &&
                              (has_one_column || shows_outcomes_of(experiment, rows)))) {
      return read_outcomes_of(experiment, rows, request);
    }
    if (experiment.model.has_extra_stakes()) {
      return read_extra_stakes_of(experiment.model, rows, request);
    }
    return read_stakes_of(staked_game_of(experiment), rows, request);
  }

 private:
  const Ruleset& rules_;
};

}  // namespace

std::shared_ptr<const Auditor> make_auditor(const Ruleset& rules) { return std::make_shared<ScriptAuditor>(rules); }

}  // namespace longrun::script
