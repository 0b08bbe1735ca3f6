#pragma once

#include <optional>

#include "games/slot/play/slot_game.hpp"
#include "longrun/analysis/report.hpp"
#include "longrun/engine/runner.hpp"

namespace longrun::slot {

/// The chance that a round reaches the cap, from the features played by themselves for about twice the work of
/// `plan.rounds` paid spins. Nothing if it is stopped, or a plain run would do as well.
std::optional<Metric> chance_of_cap(const SlotGame& game, const RunPlan& plan, double confidence);

}  // namespace longrun::slot
