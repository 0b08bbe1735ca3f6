#pragma once

#include <atomic>
#include <optional>
#include <string>

#include "longrun/games/ruleset.hpp"

namespace longrun {

/// As `rules.experiment(bet)`, which can take many seconds for a large slot. Once `stop` is true it gives up, and
/// returns nothing.
std::optional<Experiment> solve_experiment(const Ruleset& rules, const std::string& bet, const std::atomic<bool>& stop);

}  // namespace longrun
