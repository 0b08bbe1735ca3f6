#pragma once

// Rounds that depend on each other. Their cycles say how many independent rounds they are worth, and the usual
// intervals and checks, which know about skew and rare prizes, are then made for that many.

#include <optional>

#include "analysis/stats/measures.hpp"

namespace longrun {

/// Fewer cycles say too little of their own spread.
inline constexpr double min_cycles = 10;

/// Nothing if the measure's rounds are independent.
std::optional<CycleSpread> dependence_of(const Measure& measure, const Tally& tally);

/// The variance of a long total, over what it would be with independent rounds. Nothing if it is not known yet.
std::optional<double> design_effect(const Measure& measure, const Sample& sample);

/// The independent rounds that `rounds` like the sample's are worth, in a test at this level.
std::optional<std::uint64_t> effective_rounds(const Measure& measure, const Sample& sample, double level,
                                              std::uint64_t rounds);

/// A sample of as many independent rounds as this one is worth, with the same mean and shape.
std::optional<Sample> as_independent(const Measure& measure, const Sample& sample, double level);

/// Fills in `metric` with the ratio of the cycles' tops to their bottoms, times `unit`, and its interval. This is for a
/// figure that is not a mean over rounds, such as the win for each unit bet at one true count.
Metric estimate_ratio(Metric metric, const CycleSums& sums, const Tally& tally, const Fraction& unit,
                      double confidence);

/// The empty table of what each carried state is worth. A row has the state, the next round's return, the return
/// until the next reset, and the mean rounds until then.
Table carried_returns_table();

}  // namespace longrun
