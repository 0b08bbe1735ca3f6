#include "games/script/script_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "engine/support/text.hpp"
#include "games/file/game_file.hpp"
#include "games/file/game_value.hpp"
#include "games/lua/memory.hpp"

namespace longrun::script {

std::vector<std::string> push_params(lua_State* lua, const ScriptFile& file) {
  // The table is the script's own, so a script that keeps it in a local sees the same values.
  if (lua_getfield(lua, -1, "params") == LUA_TNIL) {
    lua_newtable(lua);
    lua_copy(lua, -1, -2);
    lua_setfield(lua, -3, "params");
  }
  return lua::set_parameters(lua, file.params);
}

std::shared_ptr<const ScriptFile> read_script_file(const NamedText& source, const FileValue* params, std::string noun,
                                                   std::vector<std::string> keys,
                                                   const lua::Program::Work& read_heading) {
  keys.insert(keys.begin(), {"name", "description", "params"});
  ScriptFile file{.source = lua::source_of(source),
                  .form = {.noun = std::move(noun), .function = "play", .other_keys = std::move(keys)}};
  const auto load_params = [&] {
    std::string values;
    const lua::Program program(file.source, file.form, [&](lua_State* lua) {
      read_heading(lua);
      file.param_names = push_params(lua, file);
      lua::write_state(lua, values);
      lua_pop(lua, 1);
    });
    return values;
  };
  const std::string defaults = load_params();
  for (const FileValue& entry : params != nullptr ? std::span(params->entries()) : std::span<const FileValue>()) {
    if (std::ranges::count(file.param_names, entry.key()) == 0) {
      entry.fail(file.param_names.empty() ? "the script has no 'params'"
                                          : unknown_name("parameter", entry.key(), file.param_names));
    }
    if (entry.kind() == FileValue::Kind::list || entry.kind() == FileValue::Kind::table) {
      entry.fail("a parameter is one number, text, true or false");
    }
    file.params[entry.key()] = entry.kind() == FileValue::Kind::text ? entry.text() : game_value_of(entry).to_toml();
  }
  const std::string values = file.params.empty() ? defaults : load_params();
  file.has_changed_params = values != defaults;
  file.digest = digest_of(fmt::format("script {}\n{}", digest_of(values), file.source.text));
  return std::make_shared<ScriptFile>(std::move(file));
}

}  // namespace longrun::script
