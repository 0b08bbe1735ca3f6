#include "games/lua/parameters.hpp"

#include <fmt/format.h>

#include <cmath>

#include "engine/support/text.hpp"
#include "games/lua/keys.hpp"
#include "games/lua/sandbox.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::lua {
namespace {

void push_parameter(lua_State* lua, int type, const std::string& name, const std::string& typed) {
  const auto refuse = [&](std::string_view wanted) {
    throw InputError(fmt::format("the parameter {} cannot be {}; give {}", in_quotes(name), in_quotes(typed), wanted));
  };
  if (type == LUA_TSTRING) {
    push_text(lua, typed);
  } else if (type == LUA_TBOOLEAN) {
    if (typed != "true" && typed != "false") {
      refuse("true or false");
    }
    lua_pushboolean(lua, typed == "true" ? 1 : 0);
  } else {
    if (lua_stringtonumber(lua, typed.c_str()) != typed.size() + 1 || !std::isfinite(lua_tonumber(lua, -1))) {
      refuse("a number");
    }
    int is_whole = 0;
    if (const lua_Integer whole = lua_tointegerx(lua, -1, &is_whole); is_whole != 0) {
      lua_pop(lua, 1);
      lua_pushinteger(lua, whole);
    }
  }
}

}  // namespace

std::vector<std::string> set_parameters(lua_State* lua, const ParameterValues& values) {
  if (!lua_istable(lua, -1)) {
    throw InputError(fmt::format("'params' is {}; make it a table, such as {{ steps = 4 }}", describe(lua, -1)));
  }
  std::vector<std::string> names;
  for (const Key& key : sorted_keys(lua, -1)) {
    if (key.kind != Key::Kind::text) {
      throw InputError("'params' has an entry with no name; give each a name and a default, as in { steps = 4 }");
    }
    const std::string& name = names.emplace_back(key.text);
    const int type = lua_getfield(lua, -1, name.c_str());
    if (type != LUA_TNUMBER && type != LUA_TSTRING && type != LUA_TBOOLEAN) {
      throw InputError(fmt::format("the parameter {} is {}; its default must be a number, a string, true or false",
                                   in_quotes(name), describe(lua, -1)));
    }
    lua_pop(lua, 1);
    if (const auto value = values.find(name); value != values.end()) {
      push_parameter(lua, type, name, value->second);
      lua_setfield(lua, -2, name.c_str());
    }
  }
  return names;
}

}  // namespace longrun::lua
