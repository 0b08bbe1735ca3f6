#pragma once

#include <memory>

#include "games/script/game/script_bet.hpp"
#include "games/script/recorder.hpp"
#include "longrun/analysis/simulation.hpp"

namespace longrun::script {

struct SolvedBet {
  /// Its game makes the best choices, or if those are not known, the choices of the script's rule.
  Experiment experiment;
  std::shared_ptr<const Plan> plan;
};

/// Solves as much of the bet as the limits allow. Throws InputError for a fault on any path that it lists.
SolvedBet solve_script(const ScriptBet& bet, const RecordingLimits& limits);

/// Adds the table `strategy`, if the plan has solved any choices: the best in each situation, and what the others cost.
void add_strategy(Report& report, const Plan& plan);

}  // namespace longrun::script
