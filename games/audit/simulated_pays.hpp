#pragma once

#include "analysis/audit/pay_sample.hpp"
#include "games/audit/stake_audit.hpp"

namespace longrun {

/// Plays the rounds that `simulate` would for this plan. Throws InputError if it is stopped.
SimulatedPays simulate_pays(const StakedGame& bet, const RunPlan& plan);

}  // namespace longrun
