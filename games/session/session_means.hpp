#pragma once

// The means of a session's amounts, with intervals that hold when a rare ending carries much of the mean. A sample that
// lacks that ending looks steady, so no interval here rests on the sample's variance alone.

#include "analysis/stats/measures.hpp"
#include "games/session/session_distribution.hpp"

namespace longrun {

/// A mean that has no exact distribution or variance gets no interval from fewer sessions than this.
inline constexpr std::uint64_t min_sessions_for_interval = 30;

struct SessionMean {
  /// It has what is known exactly, in the player's own money.
  Measure measure;
  Sample sample;
  /// If nothing is known exactly, every session is taken to lie in this range.
  Interval assumed_range;
  /// It is no less than the sum of the cubed distances from the low end of that range.
  double cube_sum = 0;

  [[nodiscard]] bool needs_assumed_range() const {
    return measure.distribution.point_masses.empty() && !measure.variance_bound;
  }
  [[nodiscard]] Metric estimate(double confidence) const;
};

struct SessionMeans {
  /// `tally` is one strategy's slice. No session can be longer than `most_rounds`.
  SessionMeans(const Tally& tally, const SessionDistribution& distribution, Money starting_bankroll, Money money_parts,
               std::optional<std::uint64_t> most_rounds);

  /// It has no interval if that of the total wagered reaches 0.
  [[nodiscard]] Metric loss_per_unit_wagered(double confidence) const;

  Fraction start;
  SessionMean final_bankroll;
  SessionMean rounds;
  SessionMean drawdown;
  SessionMean wagered;
  Fraction final_times_wagered;
};

/// How much further a mean's interval reaches than the sample's own variance would have it. That is its allowance for
/// what the sample may lack.
double allowance_for_unseen(const Metric& metric, const Sample& sample, double confidence);

/// The mean of `value(end)` over the ends, if they are known.
std::optional<Exact> mean_over_ends(const SessionDistribution& distribution,
                                    const std::function<Money(const SessionEnd&)>& value);

}  // namespace longrun
