#pragma once

// A classic machine's free spins are a branching process: the generating function t of what one free spin wins, with
// all that it leads to, solves t = sum of Y_b t^b over awards b.

#include "games/slot/exact/feature_wins.hpp"
#include "games/slot/exact/spin_distribution.hpp"

namespace longrun::slot {

/// `triggers` holds the results of the paid spin that lead to free spins, and may not be empty.
std::unique_ptr<FeatureWins> make_free_spin_wins(SpinDistribution triggers, SpinDistribution free);

}  // namespace longrun::slot
