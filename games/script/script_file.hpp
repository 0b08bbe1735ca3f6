#pragma once

#include <memory>
#include <string>
#include <vector>

#include "games/file/file_value.hpp"
#include "games/lua/program.hpp"

namespace longrun::script {

/// A script's file with its parameters, which any number of interpreters may load.
struct ScriptFile {
  lua::Source source;
  /// It covers the text and the parameters.
  std::string digest;

  /// Whether it calls `game:choose`, `game:stake` and `game:deck`, and whether it can tell suits apart.
  bool chooses = source.calls("choose");
  bool stakes = source.calls("stake");
  bool deals = source.calls("deck");
  bool sees_suits = source.mentions("suit") || source.mentions("poker") || source.calls("showdown");
};

/// Loads it once, to check it. `params` may be null, and `read_heading` reads the `keys` of this kind of script.
std::shared_ptr<const ScriptFile> read_script_file(const NamedText& source, const FileValue* params, std::string noun,
                                                   std::vector<std::string> keys, const lua::Work& read_heading);

}  // namespace longrun::script
