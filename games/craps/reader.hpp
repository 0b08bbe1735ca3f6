#pragma once

#include <memory>

#include "games/file/game_file.hpp"

namespace longrun::craps {

std::unique_ptr<Ruleset> read(const GameFile& file);

}  // namespace longrun::craps
