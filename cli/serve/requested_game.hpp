#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "longrun/games/ruleset.hpp"
#include "serve/followed_file.hpp"
#include "serve/request_fields.hpp"

namespace longrun::cli::serve {

/// A request gives one of these: a built-in game's name, a game file's text, a game in Lua, or 1 for the followed file.
inline constexpr std::array game_fields{"game", "text", "script", "file"};

struct RequestedGame {
  /// What `--game` would be on a command line.
  std::string name;
  std::shared_ptr<const Ruleset> rules;
  /// The file of a built-in game that names no others, which an editor can start from.
  std::optional<std::string> text;
};

/// Throws InputError for any other name, which `GameDefinition::load` would take for a path.
RequestedGame built_in_game(const std::string& name);

/// It opens no file that the request names. A text may name those that the followed file has, if there is one.
RequestedGame requested_game(const RequestFields& fields, FollowedFile* file);

}  // namespace longrun::cli::serve
