#pragma once

#include "games/file/game_file.hpp"
#include "games/slot/machine/machine.hpp"

namespace longrun::slot {

/// Throws InputError, naming the file and the line, for a machine that breaks a rule or a limit of the format.
Machine read_machine(const GameFile& file);

}  // namespace longrun::slot
