#pragma once

#include "games/session/ending.hpp"
#include "longrun/analysis/model.hpp"

namespace longrun {

/// From one strategy's slice of a tally: `percentiles`, `bankroll_over_time` and `final_bankrolls`.
/// `final_distribution` is empty if the final bankroll's distribution is not known.
std::vector<Table> percentile_tables(const Tally& tally, const Distribution& final_distribution, Money start,
                                     double confidence);

}  // namespace longrun
