#pragma once

#include "games/session/session_distribution.hpp"
#include "longrun/analysis/report.hpp"

namespace longrun {

/// From one strategy's slice of a tally: `percentiles`, `still_playing`, `bankroll_over_time` and `final_bankrolls`.
std::vector<Table> percentile_tables(const Tally& tally, const SessionDistribution& distribution,
                                     const SessionTerms& terms, Money money_parts, double confidence);

}  // namespace longrun
