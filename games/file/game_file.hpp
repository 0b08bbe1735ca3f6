#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "games/file/file_value.hpp"
#include "games/file/named_text.hpp"
#include "longrun/games/ruleset.hpp"

namespace longrun {

/// What a game's reader is given.
struct GameFile {
  const FileValue& root;
  /// The text of the file that this value names.
  std::function<NamedText(const FileValue&)> read_named_file;
  /// A saved run's files cannot be edited, and its digest says which game was played. So a reader that would ask what
  /// was meant takes them as they stand.
  bool is_of_saved_run = false;

  /// The same files, with these keys in place of the game file's own.
  [[nodiscard]] GameFile with_root(const FileValue& other) const { return {other, read_named_file, is_of_saved_run}; }

  /// Refuses any top-level key but these and the ones that every game file may have.
  void allow_only(std::vector<std::string> keys) const;
};

/// A kind of game. Its reader sets the digest and any warnings; the rest of the source is filled in for it.
struct GameKind {
  std::string name;
  std::unique_ptr<Ruleset> (*read)(const GameFile& file);
};

const std::vector<GameKind>& game_kinds();

/// SHA-256 of a game's rules in canonical form, which leaves out names, claims and anything at its default.
std::string digest_of(const std::string& canonical_rules);

}  // namespace longrun
