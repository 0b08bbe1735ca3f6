#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "games/file/game_file.hpp"
#include "longrun/games/definition.hpp"

namespace longrun {

/// Where to look for the files that a game names and its bundle lacks.
struct FileSearch {
  /// With no folder they are refused.
  std::optional<std::filesystem::path> folder;
  GameDefinition::EncodingOf encoding_of = [](const std::filesystem::path&) { return ""; };
};

/// A game file with the files that it names, all as UTF-8: all that is needed to load the game anywhere.
struct GameBundle {
  /// Its rules are read, and it lacks no file.
  static GameBundle of(const GameDefinition& game);

  /// The game that it holds.
  [[nodiscard]] GameDefinition definition() const;

  NamedText file;
  /// By the name that the game file gives.
  std::map<std::string, std::string> named_files;
  /// Where it was read from, which is not saved with it.
  std::vector<std::filesystem::path> paths;
  /// A note on each file whose encoding was detected. These are not saved either.
  std::vector<std::string> encoding_notes;
  bool is_of_saved_run = false;
  /// Null until it is read.
  std::shared_ptr<const Ruleset> rules;
};

/// Reads a built-in game or a game file into an empty bundle.
std::unique_ptr<Ruleset> load_bundle(GameBundle& bundle, const std::string& name_or_path,
                                     const GameDefinition::EncodingOf& encoding_of);

/// Checks the game, and adds the files that it finds to the bundle.
std::unique_ptr<Ruleset> read_bundle(GameBundle& bundle, const FileSearch& search = {});

/// Throws InputError for the text of a game file that is too large or is not text.
std::string game_text(std::string_view bytes, const std::string& label, const std::string& encoding = "");

}  // namespace longrun
