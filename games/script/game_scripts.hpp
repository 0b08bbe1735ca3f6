#pragma once

#include <string>
#include <vector>

#include "longrun/games/definition.hpp"

namespace longrun::script {

/// A script that a game file names.
struct GameScript {
  /// The key path of the table that names it, with its dot. It is empty for the top level.
  std::string table;
  std::string name;
  std::string text;
  /// Each of its parameters, with the value that it is played with.
  GameValue::Entries parameters;
};

/// In the order of the file. The game must be sound.
std::vector<GameScript> scripts_of(const GameDefinition& game);

}  // namespace longrun::script
