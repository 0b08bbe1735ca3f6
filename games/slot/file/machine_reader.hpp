#pragma once

#include "games/file/game_file.hpp"
#include "games/slot/machine.hpp"

namespace longrun::slot {

/// The machine keeps every limit, and its free spins end on average. Throws InputError otherwise.
Machine read_machine(const GameFile& file);

}  // namespace longrun::slot
