#pragma once

#include <memory>
#include <string>
#include <vector>

#include "games/file/file_value.hpp"
#include "games/lua/parameters.hpp"
#include "games/lua/program.hpp"

namespace longrun::script {

/// A script's file with its parameters, which any number of interpreters may load.
struct ScriptFile {
  NamedText source;
  lua::ProgramForm form;
  /// The values that overrule the script's own.
  lua::ParameterValues params;
  std::vector<std::string> param_names;
  bool has_changed_params = false;
  /// It covers the text and the parameters.
  std::string digest;
};

/// Loads it once, to check it. `params` may be null, and `read_heading` reads the `keys` of this kind of script.
std::shared_ptr<const ScriptFile> read_script_file(const NamedText& source, const FileValue* params, std::string noun,
                                                   std::vector<std::string> keys,
                                                   const lua::Program::Work& read_heading);

/// With the returned table on top of the stack, sets its parameters and pushes their table. Gives their names.
std::vector<std::string> push_params(lua_State* lua, const ScriptFile& file);

}  // namespace longrun::script
