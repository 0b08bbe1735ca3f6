#include "longrun/games/ruleset.hpp"

#include "analysis/report/figures.hpp"
#include "games/rows/model_lister.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"
#include "longrun/games/solving.hpp"

namespace longrun {

Experiment Ruleset::with_source(Experiment experiment, const std::vector<Claim>& more_claims) const {
  experiment.info = source.info;
  experiment.warnings.insert(experiment.warnings.begin(), source.warnings.begin(), source.warnings.end());
  if (const std::optional<Exact>& rtp = experiment.model.measures.front().mean; rtp && rtp->value > 1) {
    experiment.warnings.push_back("the return is " + show_percent(rtp->value) + ", so the house loses money");
  }
  const bool is_default = experiment.bet.empty() || experiment.bet == bets().front();
  for (const auto& [claimed_bet, claim] : source.claims) {
    if (claimed_bet.empty() ? is_default : claimed_bet == experiment.bet) {
      experiment.claims.push_back(claim);
    }
  }
  experiment.claims.insert(experiment.claims.end(), more_claims.begin(), more_claims.end());
  return experiment;
}

void Ruleset::refuse_bet(const std::string& bet) {
  if (!bet.empty()) {
    throw InputError("this game has no choice of bets; leave out " + option_words("bet"));
  }
}

Experiment Ruleset::experiment(const std::string& bet, const std::stop_token& stop) const {
  return with_source(solve(bet, stop), {});
}

void Ruleset::solve_for_run(const RunPlan& plan, Experiment& experiment) const {
  std::optional<Experiment> fuller = plan.stop.stop_requested() ? std::nullopt : solve_further(experiment, plan);
  if (fuller && !plan.stop.stop_requested()) {
    fuller->claims = std::move(experiment.claims);
    experiment = std::move(*fuller);
  }
}

std::optional<Experiment> solve_experiment(const Ruleset& rules, const std::string& bet, const std::stop_token& stop,
                                           std::uint64_t rounds) {
  Experiment experiment = rules.experiment(bet, stop);
  rules.solve_for_run({.rounds = rounds, .stop = stop}, experiment);
  return stop.stop_requested() ? std::nullopt : std::optional(std::move(experiment));
}

std::shared_ptr<const Game> Ruleset::game_for(const std::string& bet) const { return solve(bet, {}).game; }

Report Ruleset::exact(const ExactRequest& request) const {
  return exact_report(with_source(solve(request.bet, request.stop), request.claims));
}

std::unique_ptr<Narrator> Ruleset::narrator(const std::string& /*bet*/) const {
  throw InputError("a " + source.info.kind + " game cannot be narrated; simulate it with " + command_words("run"));
}

std::shared_ptr<const BettingTable> Ruleset::table() const {
  throw InputError("a " + source.info.kind + " game has no betting table; choose craps or roulette");
}

std::shared_ptr<const Auditor> Ruleset::auditor() const {
  throw InputError("logs of a " + source.info.kind + " game cannot be audited");
}

std::shared_ptr<const RoundLister> Ruleset::lister(const std::string& bet) const {
  return std::make_shared<ModelLister>(solve(bet, {}));
}

Experiment Ruleset::breakdown(const std::string& /*bet*/) const {
  throw InputError("a " + source.info.kind + " game's report already has every outcome; leave out " +
                   option_words("breakdown"));
}

}  // namespace longrun
