#pragma once

#include "games/slot/exact/solution.hpp"

namespace longrun::slot {

/// An upper bound on the variance of a round's win in credits, for a game too large to solve. It supposes that the
/// lines, or the symbols of a ways game, all win together.
std::optional<double> variance_bound(const Solution& solution);

}  // namespace longrun::slot
