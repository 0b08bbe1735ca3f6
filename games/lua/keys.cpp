#include "games/lua/keys.hpp"

#include <algorithm>

#include "games/lua/constants.hpp"
#include "games/lua/sandbox.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::lua {

Key Key::at(lua_State* lua, int index) {
  switch (lua_type(lua, index)) {
    case LUA_TNUMBER: {
      int is_whole = 0;
      const lua_Integer number = lua_tointegerx(lua, index, &is_whole);
      return is_whole != 0 ? Key{.whole = number} : Key{.kind = Kind::fraction, .fraction = lua_tonumber(lua, index)};
    }
    case LUA_TSTRING:
      return {.kind = Kind::text, .text = text_at(lua, index)};
    case LUA_TBOOLEAN:
      return {.kind = Kind::truth, .whole = lua_toboolean(lua, index)};
    default:
      throw InputError("a table's keys must be numbers, strings or booleans, so that they have an order");
  }
}

void Key::push(lua_State* lua) const {
  switch (kind) {
    case Kind::whole:
      lua_pushinteger(lua, whole);
      break;
    case Kind::fraction:
      lua_pushnumber(lua, fraction);
      break;
    case Kind::text:
      push_text(lua, text);
      break;
    case Kind::truth:
      lua_pushboolean(lua, static_cast<int>(whole));
      break;
  }
}

std::vector<Key> sorted_keys(lua_State* lua, int table) {
  std::vector<Key> keys;
  push_entries(lua, table);
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
    keys.reserve(16);
    keys.push_back(Key::at(lua, -2));
  }
  lua_pop(lua, 1);
  std::ranges::sort(keys, std::less<>());
  return keys;
}

}  // namespace longrun::lua
