#include "games/lua/json_value.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/tables/json_writer.hpp"
#include "games/lua/keys.hpp"
#include "games/lua/sandbox.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::lua {
namespace {

constexpr int max_json_depth = 20;
constexpr std::uint64_t steps_per_json_value = 10;

void write_top(lua_State* lua, JsonWriter& json, int depth);

void write_table(lua_State* lua, JsonWriter& json, int depth) {
  if (depth == max_json_depth) {
    throw InputError("an event's data is over 20 tables deep; check that no table holds itself");
  }
  luaL_checkstack(lua, LUA_MINSTACK, nullptr);
  const int table = lua_gettop(lua);
  const std::vector<Key> keys = sorted_keys(lua, table);
  const auto write_entry = [&](const Key& key) {
    key.push(lua);
    lua_gettable(lua, table);
    write_top(lua, json, depth + 1);
  };
  lua_Integer place = 0;
  if (std::ranges::all_of(keys, [&](const Key& key) { return key.kind == Key::Kind::whole && key.whole == ++place; })) {
    json.value(json.list(keys, write_entry));
    return;
  }
  json.value(json.object([&] {
    for (const Key& key : keys) {
      if (key.kind != Key::Kind::text && key.kind != Key::Kind::whole) {
        throw InputError("the keys of an event's data must be texts or whole numbers");
      }
      Sandbox::of(lua).charge(key.text.size());
      json.entry(key.kind == Key::Kind::text ? std::string(key.text) : std::to_string(key.whole),
                 [&] { write_entry(key); });
    }
  }));
}

// It pops the value.
void write_top(lua_State* lua, JsonWriter& json, int depth) {
  const int top = lua_gettop(lua);
  Sandbox::of(lua).charge(steps_per_json_value);
  if (lua_istable(lua, top)) {
    write_table(lua, json, depth);
  } else if (lua_isinteger(lua, top) != 0) {
    json.value(lua_tointeger(lua, top));
  } else if (lua_type(lua, top) == LUA_TNUMBER && std::isfinite(lua_tonumber(lua, top))) {
    json.value(lua_tonumber(lua, top));
  } else if (lua_type(lua, top) == LUA_TSTRING) {
    Sandbox::of(lua).charge(text_at(lua, top).size());
    json.value(text_at(lua, top));
  } else if (lua_isboolean(lua, top)) {
    json.value(lua_toboolean(lua, top) != 0);
  } else if (lua_isnil(lua, top)) {
    json.value(RawJson{"null"});
  } else {
    throw InputError("an event's data cannot hold " + describe(lua, top) +
                     "; give numbers, texts, booleans and tables");
  }
  lua_settop(lua, top - 1);
}

}  // namespace

std::string json_at(lua_State* lua, int index) {
  std::string text;
  JsonWriter json(text);
  lua_pushvalue(lua, index);
  write_top(lua, json, 0);
  return text;
}

}  // namespace longrun::lua
