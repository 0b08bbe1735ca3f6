#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>

#include "longrun/games/ruleset.hpp"

namespace longrun {

/// As `rules.experiment(bet)`, which can take many seconds for a large slot. Once a stop is requested it gives up, and
/// returns nothing. Given the `rounds` of a long run, it works out as much as `run_game` would for those.
std::optional<Experiment> solve_experiment(const Ruleset& rules, const std::string& bet, const std::stop_token& stop,
                                           std::uint64_t rounds = 0);

}  // namespace longrun
