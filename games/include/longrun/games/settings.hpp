#pragma once

#include <string>
#include <vector>

#include "longrun/games/definition.hpp"

namespace longrun {

/// The game with some keys changed. A setting is a key path, "=" and a value as TOML writes it, such as `max_bet=500`
/// or `pays.K.3=12`; text needs no quotes. If the rules change, the game's name says how, and the claims of its file
/// are dropped, since they were made of other rules. Throws InputError, naming the settings, if the game is refused.
GameDefinition with_settings(const GameDefinition& game, const std::vector<std::string>& settings);

}  // namespace longrun
