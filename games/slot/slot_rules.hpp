#pragma once

#include <memory>

#include "games/slot/slot_game.hpp"
#include "longrun/games/ruleset.hpp"

namespace longrun::slot {

/// The machine must keep the limits of machine.hpp, and its free spins must end on average.
std::unique_ptr<Ruleset> make_ruleset(Machine machine);

/// The game of a ruleset from `make_ruleset`, with nothing solved. Throws std::bad_cast for any other ruleset.
std::shared_ptr<const SlotGame> game_of(const Ruleset& rules);

}  // namespace longrun::slot
