#pragma once

#include "games/slot/tune/bet_returns.hpp"

namespace longrun::slot::tune {

/// The game of this design. A bound is a market's limit and not a figure of the old game, so those claims stay.
GameDefinition with_old_bounds(const DesignSpace& space, const Design& design);

/// Writes the figures of each bet that has a target into the game, as claims.
void add_new_claims(GameDefinition& game, const Variant& variant, const std::vector<BetReview>& reviews,
                    std::vector<std::string>& notes);

}  // namespace longrun::slot::tune
