#pragma once

#include <memory>

#include "games/file/game_file.hpp"

namespace longrun::script {

/// Reads a game file whose `script` names a game in Lua, and whose `params` may overrule those of the script.
std::unique_ptr<Ruleset> read(const GameFile& file);

}  // namespace longrun::script
