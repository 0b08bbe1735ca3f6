#pragma once

#include <string>

#include "games/file/game_file.hpp"
#include "games/slot/machine/machine.hpp"

namespace longrun::slot {

/// Throws InputError, naming the file and the line, for a machine that breaks a rule or a limit of the format.
Machine read_machine(const GameFile& file);

bool is_top_level_key(const std::string& name);

}  // namespace longrun::slot
