#include "games/lua/script.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/support/text.hpp"
#include "games/file/game_file.hpp"
#include "games/lua/game_object.hpp"
#include "games/lua/keys.hpp"
#include "games/lua/library.hpp"
#include "games/lua/memory.hpp"
#include "games/lua/strategy_print.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::lua {
namespace {

constexpr lua_Integer strategy_format = 1;
// These give the cost of a call, and of reading and writing its state, in the interpreter's steps.
constexpr std::uint64_t work_a_call = 150;
constexpr std::uint64_t work_a_state_byte = 10;

// The table is on top of the stack.
std::string optional_text(lua_State* lua, const char* key) {
  const int type = lua_getfield(lua, -1, key);
  if (type != LUA_TNIL && type != LUA_TSTRING) {
    throw InputError(fmt::format("'{}' is {}; write it in quotes", key, describe(lua, -1)));
  }
  std::string text(type == LUA_TNIL ? "" : text_at(lua, -1));
  lua_pop(lua, 1);
  return text;
}

void check_format_and_keys(lua_State* lua) {
  if (!lua_istable(lua, -1)) {
    throw InputError("a strategy must end with: return { format = 1, decide = function(game, state) ... end }");
  }
  if (lua_getfield(lua, -1, "format") == LUA_TNIL) {
    throw InputError("the returned table has no 'format'; add format = 1");
  }
  if (lua_type(lua, -1) != LUA_TNUMBER || lua_tointeger(lua, -1) != strategy_format) {
    throw InputError(
        fmt::format("'format' is {}, and this version reads format = {}", describe(lua, -1), strategy_format));
  }
  lua_pop(lua, 1);
  const std::vector<std::string> known{"format", "name", "description", "game", "params", "state", "decide"};
  for (const Key& key : sorted_keys(lua, -1)) {
    if (key.kind != Key::Kind::text) {
      throw InputError("the returned table has an entry with no name; write decide = function(game, state) ... end");
    }
    if (std::ranges::find(known, key.text) == known.end()) {
      throw InputError(unknown_name("key", key.text, known));
    }
  }
}

}  // namespace

Script::Script(const Source& source) : sandbox_(source.label) {
  sandbox_.run(
      [&](lua_State* lua) {
        open_library(lua);
        open_strategy_print(lua, printed_);
        // A script can reach the string library through any string, even if it drops the global.
        lua_newtable(lua);
        lua_pushglobaltable(lua);
        lua_getfield(lua, -1, "string");
        lua_rawseti(lua, -3, 1);
        lua_rawseti(lua, -2, 2);
        sandbox_.compile(source.text);
        lua_call(lua, 0, 1);
        read_heading(lua, source.parameters);
        lua_rawseti(lua, -2, 3);
        constants_.freeze(lua);
      },
      [](lua_State*) {});
}

void Script::read_heading(lua_State* lua, const ParameterValues& parameters) {
  check_format_and_keys(lua);
  heading_ = {.name = optional_text(lua, "name"),
              .description = optional_text(lua, "description"),
              .game = optional_text(lua, "game")};
  std::vector<std::string> kinds;
  std::ranges::transform(game_kinds(), std::back_inserter(kinds), &GameKind::name);
  if (!heading_.game.empty() && std::ranges::find(kinds, heading_.game) == kinds.end()) {
    throw InputError(unknown_name("game", heading_.game, kinds));
  }

  if (lua_getfield(lua, -1, "params") != LUA_TNIL) {
    heading_.parameters = set_parameters(lua, parameters);
  }
  parameters_ = luaL_ref(lua, LUA_REGISTRYINDEX);

  if (lua_getfield(lua, -1, "state") == LUA_TNIL) {
    lua_pop(lua, 1);
    lua_newtable(lua);
  } else if (!lua_istable(lua, -1)) {
    throw InputError(fmt::format("'state' is {}; make it a table, such as {{ losses = 0 }}", describe(lua, -1)));
  }
  write_state(lua, heading_.first_state);
  lua_pop(lua, 1);

  if (lua_getfield(lua, -1, "decide") != LUA_TFUNCTION) {
    throw InputError(fmt::format("'decide' is {}; write decide = function(game, state) ... end", describe(lua, -1)));
  }
  lua_Debug function;
  lua_pushvalue(lua, -1);
  lua_getinfo(lua, ">S", &function);
  decide_line_ = function.linedefined;
  decide_ = luaL_ref(lua, LUA_REGISTRYINDEX);
}

Decision Script::decide(TableView& view, const Situation& situation, bool traced) {
  int changed_on = 0;
  const auto note_change = [&](lua_State* lua) {
    if (!constants_.changed_upvalue(lua)) {
      changed_on = 0;
    } else if (changed_on == 0) {
      changed_on = sandbox_.line();
    }
  };
  Decision decision;
  const auto call = [&](lua_State* lua) {
    if (game_ == LUA_NOREF) {
      push_game(lua, view);
      game_ = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    std::string_view memory = situation.memory;
    read_state(lua, memory);
    view.begin(situation, memory);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, decide_);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, game_);
    lua_pushvalue(lua, -3);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, parameters_);
    lua_call(lua, 3, 1);
    sandbox_.blame(changed_on == 0 ? decide_line_ : changed_on);
    if (const std::optional<std::string> name = constants_.changed_upvalue(lua)) {
      throw InputError(fmt::format("the change to {} would outlast this call; keep it in 'state'", in_quotes(*name)));
    }
    // A new state that is returned would otherwise be dropped unnoticed.
    if (lua_istable(lua, -1) && lua_rawequal(lua, -1, -2) == 0) {
      throw InputError("'decide' returns a table, which nothing reads; change the entries of 'state' instead");
    }
    lua_pop(lua, 1);
    std::string state;
    write_state(lua, state);
    decision = view.finish(std::move(state));
  };
  printed_.clear();
  if (traced) {
    sandbox_.run(std::cref(call), note_change);
  } else {
    sandbox_.run(std::cref(call));
  }
  decision.printed = std::move(printed_);
  decision.work =
      work_a_call + sandbox_.steps_taken() + (work_a_state_byte * (situation.memory.size() + decision.memory.size()));
  return decision;
}

}  // namespace longrun::lua
