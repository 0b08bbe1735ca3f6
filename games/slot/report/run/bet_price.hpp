#pragma once

#include <string>
#include <vector>

#include "games/slot/play/slot_game.hpp"
#include "longrun/analysis/report.hpp"

namespace longrun::slot {

/// The return from a short run with a fixed seed, with an interval that all but surely holds if it has one at all.
Metric quick_estimate_of_return(const SlotGame& game);

/// Warns if a bet's return is clearly far from the base game's. Each is an exact value or an estimate.
void warn_if_mispriced(const Bet& bet, const Metric& rtp, const Metric& base_rtp, std::vector<std::string>& warnings);

}  // namespace longrun::slot
