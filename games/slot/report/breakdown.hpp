#pragma once

#include "games/slot/exact/solution.hpp"
#include "longrun/analysis/simulation.hpp"

namespace longrun::slot {

/// Makes a slot's experiment report each source of return and each paying combination, observed beside exact. The
/// first is for a classic machine, and the second for any other.
Experiment with_breakdown(Experiment experiment, const Solution& solution);
Experiment with_breakdown(Experiment experiment);

}  // namespace longrun::slot
