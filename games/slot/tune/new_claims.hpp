#pragma once

#include "games/slot/tune/tuner.hpp"

namespace longrun::slot::tune {

/// The game on these reels. A bound is a market's limit and not a figure of the old strips, so those claims stay.
GameDefinition with_old_bounds(const ReelLayout& layout, const ReelList& reels);

/// Writes the tuned bet's figures into the game as claims. `solved` holds those that are exact.
void add_new_claims(GameDefinition& game, const ReelLayout& layout, const Variant& variant,
                    const std::vector<Metric>& solved, std::vector<std::string>& notes);

}  // namespace longrun::slot::tune
