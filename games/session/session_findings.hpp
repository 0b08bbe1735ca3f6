#pragma once

#include "games/session/session_distribution.hpp"
#include "longrun/analysis/simulation.hpp"

namespace longrun {

/// One strategy's metrics, percentiles and unjudged checks, from its slice of the tally.
Findings session_findings(const Tally& tally, const SessionDistribution& distribution, const BettingTable& table,
                          const SessionTerms& terms, const CheckOptions& options);

/// What a report calls an ending, such as "Goal".
std::string ending_name(Ending ending, const SessionTerms& terms);

}  // namespace longrun
