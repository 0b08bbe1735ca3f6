#pragma once

#include <memory>

#include "games/craps/line_rows.hpp"
#include "games/craps/round_rules.hpp"
#include "longrun/engine/game.hpp"
#include "longrun/engine/job.hpp"

namespace longrun::craps {

/// Where a tally counts the rolls.
inline constexpr std::size_t rolls_sum = first_own_sum;

/// Plays a line bet with fair dice at 64 tables side by side, each to the end of its own quota of rounds.
std::unique_ptr<Kernel> make_line_kernel(const LineTables& tables, Isa isa);

/// Plays any bet with any dice, at one lookup a throw.
std::unique_ptr<Kernel> make_graph_kernel(const RoundGraph& graph, const Dice& dice, Isa isa);

}  // namespace longrun::craps
