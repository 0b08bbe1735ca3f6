#pragma once

#include "games/session/session_distribution.hpp"
#include "longrun/analysis/simulation.hpp"

namespace longrun {

/// One strategy's metrics, percentiles and unjudged checks, from its slice of the tally.
Findings session_findings(const Tally& tally, const SessionDistribution& distribution, const SessionTerms& terms,
                          double alpha, double confidence);

}  // namespace longrun
