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
};

/// Loads it once, to check it. `params` may be null, and `read_heading` reads the `keys` of this kind of script.
std::shared_ptr<const ScriptFile> read_script_file(const NamedText& source, const FileValue* params, std::string noun,
                                                   std::vector<std::string> keys, const lua::Work& read_heading);

}  // namespace longrun::script
