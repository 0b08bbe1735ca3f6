#pragma once

#include <string>
#include <vector>

#include "games/slot/exact/bet_figures.hpp"

namespace longrun::slot {

/// A warning for each pay that none of a machine's spins can win, and for spins that can win
/// nothing. Where the figures do not list a spin's wins, it goes by the most that the reels can show.
std::vector<std::string> idle_pay_warnings(const SlotGame& game, const BetFigures& figures);

}  // namespace longrun::slot
