#pragma once

#include "longrun/analysis/model.hpp"

namespace longrun {

/// z times the standard deviation. Over the root of n, it is the usual margin on the return after n rounds.
Metric volatility_index(const Measure& rtp, double confidence);

/// The indexes at 90% and 95%, which labs ask for.
std::vector<Metric> usual_volatility_indexes(const Measure& rtp);

/// The return that is this far from its mean. One that only rounding keeps from 0, or that is below it, is 0.
double return_at(double mean, double excess);

/// Where the return falls after 1e3 to 1e9 rounds, with equal chances of missing on either side. It comes from the
/// distribution itself, since the usual margin is far out in short runs. The measure's distribution must be known.
Table return_ranges(const Measure& rtp, double confidence);

}  // namespace longrun
