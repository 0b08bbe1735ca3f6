#include "games/lua/parameters.hpp"

#include <fmt/format.h>

#include <cmath>

#include "engine/support/text.hpp"
#include "games/lua/keys.hpp"
#include "games/lua/sandbox.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::lua {
namespace {

Parameter number_on_top(lua_State* lua) {
  int is_whole = 0;
  const lua_Integer whole = lua_tointegerx(lua, -1, &is_whole);
  return is_whole != 0 ? Parameter(whole) : Parameter(lua_tonumber(lua, -1));
}

void push_parameter(lua_State* lua, const Parameter& value) {
  if (const auto* truth = std::get_if<bool>(&value)) {
    lua_pushboolean(lua, *truth ? 1 : 0);
  } else if (const auto* whole = std::get_if<lua_Integer>(&value)) {
    lua_pushinteger(lua, *whole);
  } else if (const auto* number = std::get_if<lua_Number>(&value)) {
    lua_pushnumber(lua, *number);
  } else {
    push_text(lua, std::get<std::string>(value));
  }
}

}  // namespace

Parameters read_parameters(lua_State* lua) {
  if (!lua_istable(lua, -1)) {
    throw InputError(fmt::format("'params' is {}; make it a table, such as {{ steps = 4 }}", describe(lua, -1)));
  }
  Parameters values;
  for (const Key& key : sorted_keys(lua, -1)) {
    if (key.kind != Key::Kind::text) {
      throw InputError("'params' has an entry with no name; give each a name and a default, as in { steps = 4 }");
    }
    const std::string name(key.text);
    const int type = lua_getfield(lua, -1, name.c_str());
    if (type == LUA_TNUMBER) {
      values[name] = number_on_top(lua);
    } else if (type == LUA_TSTRING) {
      values[name] = std::string(text_at(lua, -1));
    } else if (type == LUA_TBOOLEAN) {
      values[name] = lua_toboolean(lua, -1) != 0;
    } else {
      throw InputError(fmt::format("the parameter {} is {}; its default must be a number, a string, true or false",
                                   in_quotes(name), describe(lua, -1)));
    }
    lua_pop(lua, 1);
  }
  return values;
}

Parameter parse_parameter(lua_State* lua, const std::string& name, const Parameter& by_default,
                          const std::string& typed) {
  const auto refuse = [&](std::string_view wanted) {
    throw InputError(fmt::format("the parameter {} cannot be {}; give {}", in_quotes(name), in_quotes(typed), wanted));
  };
  if (std::holds_alternative<std::string>(by_default)) {
    return typed;
  }
  if (std::holds_alternative<bool>(by_default)) {
    if (typed != "true" && typed != "false") {
      refuse("true or false");
    }
    return typed == "true";
  }
  if (lua_stringtonumber(lua, typed.c_str()) != typed.size() + 1 || !std::isfinite(lua_tonumber(lua, -1))) {
    refuse("a number");
  }
  Parameter number = number_on_top(lua);
  lua_pop(lua, 1);
  return number;
}

void set_parameters(lua_State* lua, const Parameters& values) {
  for (const auto& [name, value] : values) {
    const bool is_there = lua_getfield(lua, -1, name.c_str()) != LUA_TNIL;
    lua_pop(lua, 1);
    if (is_there) {
      push_parameter(lua, value);
      lua_setfield(lua, -2, name.c_str());
    }
  }
}

void ParameterSetter::step(lua_State* lua) {
  const std::vector<const void*>& tables = Sandbox::of(lua).loaded_tables();
  // A table that has just been made is in one of the running function's registers.
  if (lua_Debug frame; table_ == LUA_NOREF && table_number_ < tables.size() && lua_getstack(lua, 0, &frame) != 0) {
    for (int local = 1; table_ == LUA_NOREF && lua_getlocal(lua, &frame, local) != nullptr; ++local) {
      if (lua_topointer(lua, -1) == tables[table_number_]) {
        table_ = luaL_ref(lua, LUA_REGISTRYINDEX);
      } else {
        lua_pop(lua, 1);
      }
    }
  }
  if (table_ != LUA_NOREF) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, table_);
    set_parameters(lua, values_);
    lua_pop(lua, 1);
  }
}

}  // namespace longrun::lua
