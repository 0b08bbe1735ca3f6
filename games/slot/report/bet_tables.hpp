#pragma once

#include <vector>

#include "games/slot/exact/bet_figures.hpp"

namespace longrun::slot {

/// The tables of the PAR sheet of one bet. Those with no figures are left out.
std::vector<Table> bet_tables(const SlotGame& game, const BetFigures& figures);

}  // namespace longrun::slot
