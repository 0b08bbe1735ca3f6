#pragma once

#include "games/session/session_distribution.hpp"
#include "games/session/session_job.hpp"
#include "games/table/strategy.hpp"
#include "longrun/analysis/report.hpp"
#include "longrun/analysis/simulation.hpp"

namespace longrun {

/// One strategy's metrics, percentiles and unjudged checks, from its slice of the tally.
Findings session_findings(const Tally& tally, const SessionDistribution& distribution, const BettingTable& table,
                          const SessionTerms& terms, const CheckOptions& options);

/// What a report calls an ending, such as "Goal".
std::string ending_name(Ending ending, const SessionTerms& terms);

/// From one strategy's slice of a tally: `percentiles`, `still_playing`, `bankroll_over_time` and `final_bankrolls`.
std::vector<Table> percentile_tables(const Tally& tally, const SessionDistribution& distribution,
                                     const BettingTable& betting_table, const SessionTerms& terms, double confidence);

/// Adds to each later part its differences from the first, and to the report the table `comparison`. The parts must
/// have their own metrics, and `total` is the job's tally.
void compare_strategies(Report& report, const SessionJob& job, const Tally& total, double confidence);

/// A bet, among those that a strategy makes early in a session, whose pay the table rounds down to a chip.
std::optional<BetId> find_rounded_pay(const BettingTable& table, const Strategy& strategy, const SessionTerms& terms);

}  // namespace longrun
