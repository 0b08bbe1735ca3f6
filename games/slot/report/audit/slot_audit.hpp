#pragma once

#include <functional>

#include "games/audit/auditor.hpp"
#include "games/slot/exact/bet_figures.hpp"
#include "games/slot/play/slot_game.hpp"

namespace longrun::slot {

using SolvedGame = std::pair<std::shared_ptr<const SlotGame>, BetFigures>;

/// `solve` is asked for the bet that the log is of.
std::shared_ptr<const Auditor> make_auditor(std::function<SolvedGame(const std::string& bet)> solve);

}  // namespace longrun::slot
