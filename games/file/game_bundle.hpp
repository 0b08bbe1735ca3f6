#pragma once

#include <map>

#include "games/file/game_file.hpp"

namespace longrun {

/// A game file with the text of the files that it names: all that is needed to load the game anywhere.
struct GameBundle {
  NamedText file;
  /// By the name that the game file gives.
  std::map<std::string, std::string> named_files;
  /// Where it was read from, which is not saved with it.
  std::vector<std::filesystem::path> paths;
};

/// Reads and checks a game as `load_game` does.
GameBundle bundle_game(const std::string& name_or_path);

std::unique_ptr<Ruleset> load_game(const GameBundle& bundle);

}  // namespace longrun
