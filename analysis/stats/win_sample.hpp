#pragma once

#include "analysis/stats/measures.hpp"

namespace longrun {

/// The sample of a round's win, with its tail, for a tally that has only the wins' sum, their squares and the largest.
/// The ceiling is in the unit of `Round::win`.
Sample win_sample(const Measure& measure, const Tally& tally, Ceiling ceiling);

}  // namespace longrun
