#include "games/lua/library.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>

#include "engine/support/text.hpp"
#include "games/lua/keys.hpp"
#include "games/lua/sandbox.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::lua {
namespace {

// A function that stands in for one of Lua's has that one as its upvalue.
int call_original(lua_State* lua) { return lua_tocfunction(lua, lua_upvalueindex(1))(lua); }

void charge_range(lua_State* lua, lua_Integer first, lua_Integer last) {
  if (first < last) {
    Sandbox::of(lua).charge(static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(first));
  }
}

lua_Integer length_of_list(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  return luaL_len(lua, 1);
}

// For a function of a list whose work runs from argument `First` to the next one.
template <int First>
int over_range(lua_State* lua) {
  const lua_Integer length = length_of_list(lua);
  charge_range(lua, luaL_optinteger(lua, First, 1), luaL_optinteger(lua, First + 1, length));
  return call_original(lua);
}

// For a function that shifts the end of a list when it has this many arguments.
template <int Arguments>
int shifting(lua_State* lua) {
  const lua_Integer length = length_of_list(lua);
  if (lua_gettop(lua) >= Arguments) {
    charge_range(lua, luaL_optinteger(lua, 2, length), length);
  }
  return call_original(lua);
}

int repeat_text(lua_State* lua) {
  charge_range(lua, 0, luaL_checkinteger(lua, 2));
  return call_original(lua);
}

void refuse_addresses(lua_State* lua) {
  for (int index = 1; index <= lua_gettop(lua); ++index) {
    if (lua_type(lua, index) > LUA_TSTRING || lua_islightuserdata(lua, index)) {
      throw InputError(
          fmt::format("{} has no text but its address, which changes from run to run; use table.concat for a list",
                      describe(lua, index)));
    }
  }
}

int plain_tostring(lua_State* lua) {
  refuse_addresses(lua);
  return call_original(lua);
}

int plain_format(lua_State* lua) {
  refuse_addresses(lua);
  luaL_checkstring(lua, 1);
  const std::string_view format = text_at(lua, 1);
  Sandbox::of(lua).charge(format.size());
  for (std::size_t at = format.find('%'); at != std::string_view::npos; at = format.find('%', at + 1)) {
    at = format.find_first_not_of("-+ #.0123456789", at + 1);
    if (at == std::string_view::npos) {
      break;
    }
    if (format[at] == 'p') {
      throw InputError("'%p' gives an address, which changes from run to run; use '%s'");
    }
  }
  return call_original(lua);
}

void charge_sorting(lua_State* lua, std::uint64_t count) {
  Sandbox::of(lua).charge(std::min(count, Sandbox::max_steps) * static_cast<std::uint64_t>(std::bit_width(count)));
}

std::vector<Key> keys_of_argument(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  std::vector<Key> keys = sorted_keys(lua, 1);
  charge_sorting(lua, keys.size());
  return keys;
}

int ordered_next(lua_State* lua) {
  const std::vector<Key> keys = keys_of_argument(lua);
  const auto key =
      lua_isnoneornil(lua, 2) ? keys.begin() : std::ranges::upper_bound(keys, Key::at(lua, 2), std::less<>());
  if (key == keys.end()) {
    lua_pushnil(lua);
    return 1;
  }
  key->push(lua);
  lua_pushvalue(lua, -1);
  lua_gettable(lua, 1);
  return 2;
}

// Its upvalues are the table, a list of its keys, and the place in that list of the key that it gave last. The place
// only saves a search, so the answer depends on the arguments alone.
int step_pairs(lua_State* lua) {
  constexpr int keys = lua_upvalueindex(2);
  lua_settop(lua, 2);
  lua_Integer place = 0;
  if (!lua_isnil(lua, 2)) {
    place = lua_tointeger(lua, lua_upvalueindex(3));
    lua_rawgeti(lua, keys, place);
    for (lua_Integer tried = 1; lua_rawequal(lua, 2, -1) == 0; place = tried++) {
      Sandbox::of(lua).charge(1);
      lua_pop(lua, 1);
      if (lua_rawgeti(lua, keys, tried) == LUA_TNIL) {
        return 1;
      }
    }
  }
  while (lua_rawgeti(lua, keys, ++place) != LUA_TNIL) {
    lua_pushvalue(lua, -1);
    if (lua_gettable(lua, lua_upvalueindex(1)) != LUA_TNIL) {
      lua_pushinteger(lua, place);
      lua_replace(lua, lua_upvalueindex(3));
      return 2;
    }
    lua_pop(lua, 2);
    Sandbox::of(lua).charge(1);
  }
  return 1;
}

int end_pairs(lua_State* lua) {
  lua_pushnil(lua);
  return 1;
}

int ordered_pairs(lua_State* lua) {
  if (list_keys(lua) == 0) {
    lua_pushcfunction(lua, end_pairs);
    return 1;
  }
  lua_pushinteger(lua, 0);
  lua_pushcclosure(lua, guarded<step_pairs>, 3);
  return 1;
}

// Lua's own sort takes pivots from the clock. Merging is stable, and safe whatever the comparison answers.
template <class Less>
void merge_sort(std::span<lua_Integer> items, const Less& less) {
  if (items.size() > 1) {
    std::vector<lua_Integer> copy(items.begin(), items.end());
    const auto left = std::span(copy).first(copy.size() / 2);
    const auto right = std::span(copy).subspan(left.size());
    merge_sort(left, less);
    merge_sort(right, less);
    std::ranges::merge(left, right, items.begin(), less);
  }
}

int stable_sort_list(lua_State* lua) {
  const lua_Integer length = length_of_list(lua);
  charge_sorting(lua, static_cast<std::uint64_t>(length));
  lua_settop(lua, 2);
  std::vector<lua_Integer> order(static_cast<std::size_t>(length));
  std::iota(order.begin(), order.end(), 1);
  lua_createtable(lua, static_cast<int>(length), 0);
  for (const lua_Integer place : order) {
    lua_geti(lua, 1, place);
    lua_rawseti(lua, 3, place);
  }
  merge_sort(order, [&](lua_Integer left, lua_Integer right) {
    lua_settop(lua, 3);
    lua_pushvalue(lua, 2);
    lua_rawgeti(lua, 3, left);
    lua_rawgeti(lua, 3, right);
    if (lua_isnil(lua, 2)) {
      return lua_compare(lua, -2, -1, LUA_OPLT) != 0;
    }
    lua_call(lua, 2, 1);
    return lua_toboolean(lua, -1) != 0;
  });
  for (lua_Integer place = 0; const lua_Integer from : order) {
    lua_rawgeti(lua, 3, from);
    lua_seti(lua, 1, ++place);
  }
  return 0;
}

// Its upvalue is the library's name and a dot, or nothing for the globals.
int refuse_unknown(lua_State* lua) {
  const std::string prefix(text_at(lua, lua_upvalueindex(1)));
  std::vector<std::string> known;
  for (const Key& key : sorted_keys(lua, 1)) {
    known.push_back(prefix + std::string(key.text));
  }
  const std::string name = lua_type(lua, 2) == LUA_TSTRING ? std::string(text_at(lua, 2)) : describe(lua, 2);
  throw InputError(
      fmt::format("{} is not defined in a script, which has: {}", in_quotes(prefix + name), fmt::join(known, ", ")));
}

// Pushes a table of the named parts of a library. A part with a function is replaced by it.
void push_parts(lua_State* lua, lua_CFunction open, const char* prefix, std::initializer_list<luaL_Reg> parts) {
  lua_pushcfunction(lua, open);
  lua_call(lua, 0, 1);
  lua_newtable(lua);
  for (const luaL_Reg& part : parts) {
    lua_getfield(lua, -2, part.name);
    if (part.func != nullptr) {
      lua_pushcclosure(lua, part.func, 1);
    }
    lua_setfield(lua, -2, part.name);
  }
  lua_remove(lua, -2);
  lua_newtable(lua);
  lua_pushstring(lua, prefix);
  lua_pushcclosure(lua, guarded<refuse_unknown>, 1);
  lua_setfield(lua, -2, "__index");
  lua_setmetatable(lua, -2);
}

}  // namespace

int list_keys(lua_State* lua) {
  const std::vector<Key> keys = keys_of_argument(lua);
  if (keys.empty()) {
    return 0;
  }
  lua_settop(lua, 1);
  lua_createtable(lua, static_cast<int>(keys.size()), 0);
  for (lua_Integer place = 0; const Key& key : keys) {
    key.push(lua);
    lua_rawseti(lua, 2, ++place);
  }
  return 1;
}

void open_library(lua_State* lua) {
  push_parts(lua, luaopen_base, "",
             {{"assert"},
              {"error"},
              {"ipairs"},
              {"next", guarded<ordered_next>},
              {"pairs", guarded<ordered_pairs>},
              {"print", guarded<print_line>},
              {"select"},
              {"tonumber"},
              {"tostring", guarded<plain_tostring>},
              {"type"}});
  push_parts(lua, luaopen_math, "math.",
             {{"abs"},
              {"ceil"},
              {"exp"},
              {"floor"},
              {"fmod"},
              {"huge"},
              {"log"},
              {"max"},
              {"maxinteger"},
              {"min"},
              {"mininteger"},
              {"modf"},
              {"pi"},
              {"sqrt"},
              {"tointeger"},
              {"type"}});
  lua_setfield(lua, -2, "math");
  push_parts(lua, luaopen_table, "table.",
             {{"concat", guarded<over_range<3>>},
              {"insert", guarded<shifting<3>>},
              {"move", guarded<over_range<2>>},
              {"pack"},
              {"remove", guarded<shifting<2>>},
              {"sort", guarded<stable_sort_list>},
              {"unpack", guarded<over_range<2>>}});
  lua_setfield(lua, -2, "table");
  lua_newtable(lua);
  lua_pushliteral(lua, "rank");
  lua_pushliteral(lua, "suit");
  lua_pushcclosure(lua, guarded<rank_poker_hand>, 2);
  lua_setfield(lua, -2, "rank");
  lua_setfield(lua, -2, "poker");
  push_parts(lua, luaopen_string, "string.",
             {{"byte"},
              {"char"},
              {"format", guarded<plain_format>},
              {"len"},
              {"lower"},
              {"rep", guarded<repeat_text>},
              {"reverse"},
              {"sub"},
              {"upper"}});
  lua_pushliteral(lua, "");
  lua_getmetatable(lua, -1);
  lua_pushvalue(lua, -3);
  lua_setfield(lua, -2, "__index");
  lua_pop(lua, 2);
  lua_setfield(lua, -2, "string");
  lua_rawseti(lua, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
}

}  // namespace longrun::lua
