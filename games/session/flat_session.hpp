#pragma once

#include <stop_token>

#include "games/session/machine_table.hpp"
#include "games/session/session_distribution.hpp"

namespace longrun {

/// What the strategy puts down on every round, if that is the same whatever happens.
std::optional<Money> find_flat_stake(const MachineTable& machine, const Strategy& strategy, const SessionTerms& terms);

/// Solves a session with such a stake as a random walk. The machine's pays must be known, and the bankroll must cover
/// the stake.
SessionDistribution solve_flat_session(const MachineTable& machine, Money stake, const SessionTerms& terms,
                                       const std::stop_token& stop);

}  // namespace longrun
