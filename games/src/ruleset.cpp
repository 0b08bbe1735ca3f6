#include "longrun/games/ruleset.hpp"

namespace longrun {

Experiment Ruleset::experiment(const std::string& bet) const {
  Experiment experiment = solve(bet);
  experiment.info = source.info;
  experiment.warnings.insert(experiment.warnings.begin(), source.warnings.begin(), source.warnings.end());
  const bool is_default = experiment.bet.empty() || experiment.bet == bets().front();
  for (const auto& [claimed_bet, claim] : source.claims) {
    if (claimed_bet.empty() ? is_default : claimed_bet == experiment.bet) {
      experiment.claims.push_back(claim);
    }
  }
  return experiment;
}

Report Ruleset::exact(const ExactRequest& request) const {
  Experiment solved = experiment(request.bet);
  solved.claims.insert(solved.claims.end(), request.claims.begin(), request.claims.end());
  return exact_report(solved);
}

}  // namespace longrun
