#pragma once

#include <memory>

#include "games/src/game_file.hpp"

namespace longrun::roulette {

std::unique_ptr<Ruleset> read(const GameFile& file);

}  // namespace longrun::roulette
