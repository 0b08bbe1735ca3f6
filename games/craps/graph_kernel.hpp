#pragma once

#include <memory>

#include "games/craps/round_rules.hpp"
#include "longrun/engine/job.hpp"

namespace longrun::craps {

/// Plays any bet with any dice, at one lookup a throw.
std::unique_ptr<Kernel> make_graph_kernel(const RoundGraph& graph, const Dice& dice, Isa isa);

}  // namespace longrun::craps
