#pragma once

#include <optional>
#include <string>
#include <vector>

#include "games/slot/exact/bet_figures.hpp"

namespace longrun::slot {

// What a PAR sheet says of the pays and the largest wins.

/// The pay in the rules, before any multiplier.
Credits listed_pay(const Mode& mode, const CombinationKey& key);

/// The largest listed pay, prize or jackpot, its odds, and the largest round, which may be infinite.
std::vector<Metric> award_figures(const Machine& machine, const Bet& bet, const BetFigures& figures);

/// Says whether a round's win has a limit, and whether the cap can be reached.
std::string largest_round_note(const Machine& machine, const BetFigures& figures);

}  // namespace longrun::slot
