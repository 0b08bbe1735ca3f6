#include "games/lua/keys.hpp"
#include "games/lua/library.hpp"
#include "games/lua/sandbox.hpp"

namespace longrun::lua {
namespace {

constexpr int max_printed_depth = 6;
constexpr std::uint64_t steps_per_printed_value = 10;

// The value is on top of the stack, and is popped.
void append_printed(lua_State* lua, std::string& line, int depth) {
  const int value = lua_gettop(lua);
  Sandbox::of(lua).charge(steps_per_printed_value);
  if (lua_istable(lua, value) && depth < max_printed_depth) {
    luaL_checkstack(lua, LUA_MINSTACK, nullptr);
    line += '{';
    lua_Integer place = 0;
    for (const Key& key : sorted_keys(lua, value)) {
      line += ++place > 1 ? ", " : "";
      if (key.kind != Key::Kind::whole || key.whole != place) {
        key.push(lua);
        append_printed(lua, line, 0);
        line += " = ";
      }
      key.push(lua);
      lua_gettable(lua, value);
      append_printed(lua, line, depth + 1);
    }
    line += '}';
  } else {
    const bool is_bare_text = lua_type(lua, value) == LUA_TSTRING && depth == 0;
    const std::string text = is_bare_text ? std::string(text_at(lua, value)) : describe(lua, value);
    Sandbox::of(lua).charge(text.size());
    line += text;
  }
  lua_settop(lua, value - 1);
}

}  // namespace

int print_line(lua_State* lua) {
  if (!Sandbox::of(lua).on_print) {
    return 0;
  }
  std::string line;
  Sandbox::of(lua).charge(steps_per_printed_value);
  for (int argument = 1, count = lua_gettop(lua); argument <= count; ++argument) {
    line += argument > 1 ? " " : "";
    lua_pushvalue(lua, argument);
    append_printed(lua, line, 0);
  }
  Sandbox::of(lua).on_print(std::move(line));
  return 0;
}

}  // namespace longrun::lua
