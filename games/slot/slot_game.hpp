#pragma once

#include "games/slot/machine.hpp"
#include "longrun/analysis/simulation.hpp"

namespace longrun::slot {

inline constexpr std::uint32_t max_cycle = 1'000'000;

/// Outcome i is pattern i, and the last outcome is no win.
Experiment make_experiment(const Machine& machine);

}  // namespace longrun::slot
