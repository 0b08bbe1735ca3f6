#include "games/lua/constants.hpp"

#include <fmt/format.h>

#include <bit>
#include <functional>

#include "engine/support/text.hpp"
#include "games/lua/sandbox.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::lua {
namespace {

constexpr std::size_t max_upvalues = 1000;

int refuse_write(lua_State* lua) {
  lua_pushglobaltable(lua);
  if (lua_rawequal(lua, 1, -1) != 0) {
    throw InputError(fmt::format("the global {} would outlast this call; declare it 'local', or keep it in 'state'",
                                 describe(lua, 2)));
  }
  throw InputError(fmt::format(
      "entry {} of a table made while the file loaded cannot change; keep what changes in 'state', and copy a "
      "table before you change it",
      describe(lua, 2)));
}

int frozen_length(lua_State* lua) {
  push_entries(lua, 1);
  lua_pushinteger(lua, static_cast<lua_Integer>(lua_rawlen(lua, -1)));
  return 1;
}

// Lua reports a write only to a key that is absent, so the entries move to a table behind this one.
void freeze_table(lua_State* lua, int table) {
  lua_createtable(lua, 0, 3);
  lua_newtable(lua);
  const int entries = lua_gettop(lua);
  for (lua_pushnil(lua); lua_next(lua, table) != 0;) {
    lua_pushvalue(lua, -2);
    lua_insert(lua, -2);
    lua_rawset(lua, entries);
    lua_pushvalue(lua, -1);
    lua_pushnil(lua);
    lua_rawset(lua, table);
  }
  if (lua_getmetatable(lua, table) != 0) {
    lua_setmetatable(lua, entries);
  }
  lua_setfield(lua, -2, "__index");
  lua_pushcfunction(lua, guarded<refuse_write>);
  lua_setfield(lua, -2, "__newindex");
  lua_pushcfunction(lua, frozen_length);
  lua_setfield(lua, -2, "__len");
  lua_setmetatable(lua, table);
}

std::size_t hash_of_pair(lua_State* lua, std::string_view name) {
  if (lua_Debug function; lua_isfunction(lua, -1)) {
    lua_pushvalue(lua, -1);
    lua_getinfo(lua, ">S", &function);
    return std::hash<std::string>()(fmt::format("{} is at {}", name, function.linedefined));
  }
  return std::hash<std::string>()(fmt::format(
      "{} = {}", name, lua_type(lua, -1) == LUA_TSTRING ? std::string(text_at(lua, -1)) : describe(lua, -1)));
}

}  // namespace

void push_entries(lua_State* lua, int index) {
  const int type = luaL_getmetafield(lua, index, "__index");
  if (type != LUA_TTABLE) {
    lua_pop(lua, type == LUA_TNIL ? 0 : 1);
    lua_pushvalue(lua, index);
  }
}

void expose_entries(lua_State* lua, const std::function<bool(std::string_view)>& is_never_written) {
  push_entries(lua, -1);
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
    if (lua_type(lua, -2) == LUA_TSTRING && is_never_written(text_at(lua, -2))) {
      lua_pushvalue(lua, -2);
      lua_pushvalue(lua, -2);
      lua_rawset(lua, -6);
    }
  }
  lua_pop(lua, 1);
}

std::size_t Constants::freeze(lua_State* lua) {
  // The list also keeps each value alive, so that no other can take its address.
  if (reached_ == LUA_NOREF) {
    lua_newtable(lua);
    reached_ = luaL_ref(lua, LUA_REGISTRYINDEX);
  }
  lua_rawgeti(lua, LUA_REGISTRYINDEX, reached_);
  lua_insert(lua, -2);
  const int list = lua_gettop(lua) - 1;
  const int current = list + 1;
  lua_Integer count = luaL_len(lua, list);
  const lua_Integer first = count + 1;
  std::size_t hash = hash_of_pair(lua, "");
  const auto reach_top = [&] {
    if (const void* address = lua_topointer(lua, -1); address != nullptr && seen_.insert(address).second) {
      lua_rawseti(lua, list, ++count);
    } else {
      lua_pop(lua, 1);
    }
  };
  reach_top();
  for (lua_Integer place = first; place <= count; ++place) {
    if (lua_rawgeti(lua, list, place) == LUA_TTABLE) {
      for (lua_pushnil(lua); lua_next(lua, current) != 0;) {
        hash += hash_of_pair(lua, describe(lua, -2));
        reach_top();
        lua_pushvalue(lua, -1);
        reach_top();
      }
      freeze_table(lua, current);
    }
    const char* name = nullptr;
    for (int number = 1; (name = lua_getupvalue(lua, current, number)) != nullptr; ++number) {
      if (seen_upvalues_.insert(lua_upvalueid(lua, current, number)).second) {
        hash += hash_of_pair(lua, name);
        upvalues_.push_back({.function = place, .number = number, .value = identity_of_top(lua), .name = name});
      }
      reach_top();
    }
    lua_pop(lua, 1);
  }
  if (upvalues_.size() > max_upvalues) {
    throw InputError(fmt::format("functions use more than {} variables from outside them; put the values in a table",
                                 with_commas(max_upvalues)));
  }
  lua_pop(lua, 1);
  return hash;
}

void Constants::trust(const std::function<bool(std::string_view)>& is_never_written) {
  std::erase_if(upvalues_, [&](const Upvalue& upvalue) { return is_never_written(upvalue.name); });
}

std::optional<std::string> Constants::changed_upvalue(lua_State* lua) const {
  std::optional<std::string> changed;
  if (upvalues_.empty()) {
    return changed;
  }
  lua_rawgeti(lua, LUA_REGISTRYINDEX, reached_);
  for (const Upvalue& upvalue : upvalues_) {
    lua_rawgeti(lua, -1, upvalue.function);
    const char* name = lua_getupvalue(lua, -1, upvalue.number);
    // The order of the list follows Lua's hashing, so the least name is the one to give.
    if (identity_of_top(lua) != upvalue.value && (!changed || name < *changed)) {
      changed = name;
    }
    lua_pop(lua, 2);
  }
  lua_pop(lua, 1);
  return changed;
}

Constants::Identity Constants::identity_of_top(lua_State* lua) {
  Identity identity{.type = lua_type(lua, -1), .whole = lua_isinteger(lua, -1) != 0};
  if (identity.whole) {
    identity.bits = static_cast<std::uint64_t>(lua_tointeger(lua, -1));
  } else if (identity.type == LUA_TNUMBER) {
    identity.bits = std::bit_cast<std::uint64_t>(lua_tonumber(lua, -1));
  } else if (identity.type == LUA_TBOOLEAN) {
    identity.bits = static_cast<std::uint64_t>(lua_toboolean(lua, -1));
  } else {
    identity.bits = reinterpret_cast<std::uintptr_t>(lua_topointer(lua, -1));
  }
  return identity;
}

}  // namespace longrun::lua
