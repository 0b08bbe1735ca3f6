#pragma once

#include <functional>

#include "games/audit/auditor.hpp"
#include "games/slot/play/slot_game.hpp"

namespace longrun::slot {

std::shared_ptr<const Auditor> make_auditor(const SlotGame& game);

/// This is for a machine that is not classic. `solve` is asked for the bet that the log is of.
std::shared_ptr<const Auditor> make_auditor(std::function<Experiment(const std::string& bet)> solve);

}  // namespace longrun::slot
