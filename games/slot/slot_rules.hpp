#pragma once

#include <memory>

#include "games/slot/slot_game.hpp"
#include "longrun/games/ruleset.hpp"

namespace longrun::slot {

/// The machine must keep the limits of machine.hpp, and its free spins must end on average.
std::unique_ptr<Ruleset> make_ruleset(Machine machine);

}  // namespace longrun::slot
