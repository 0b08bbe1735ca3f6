#pragma once

#include <memory>

#include "games/file/game_file.hpp"
#include "games/roulette/wheel.hpp"

namespace longrun::roulette {

std::unique_ptr<Ruleset> read(const GameFile& file);

/// Null for a game of another kind.
const Wheel* wheel_of(const Ruleset& game);

}  // namespace longrun::roulette
