#pragma once

#include "games/slot/exact/bet_figures.hpp"

namespace longrun::slot {

/// The model of one bet of a machine that is not classic.
Model make_bet_model(const SlotGame& game, const BetFigures& figures);

}  // namespace longrun::slot
