#pragma once

#include <memory>

#include "games/file/game_file.hpp"

namespace longrun::slot {

std::unique_ptr<Ruleset> read(const GameFile& as_written);

}  // namespace longrun::slot
