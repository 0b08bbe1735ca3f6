#include "games/slot/play/script/window_methods.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>

#include "engine/support/text.hpp"
#include "games/lua/keys.hpp"
#include "games/slot/play/script/script_host.hpp"

namespace longrun::slot {
namespace {

constexpr std::uint64_t steps_for_method = 20;

ScriptWindow& charged_window(lua_State* lua) {
  lua::Sandbox::of(lua).charge(steps_for_method);
  return ScriptHost::window_of(lua);
}

// A window that triggered the script may come from spins that a script cannot play on.
ScriptWindow& playable_window(lua_State* lua) {
  ScriptWindow& window = charged_window(lua);
  check_script_can_play(window.mode());
  return window;
}

std::size_t reel_argument(lua_State* lua, int index, const Window& window) {
  const auto reels = static_cast<std::uint64_t>(std::ranges::find(window.heights(), 0) - window.heights().begin());
  return whole_argument(lua, index, "the reel", reels) - 1;
}

// The row comes after the reel.
std::size_t cell_arguments(lua_State* lua, int index, const Window& window) {
  const std::size_t reel = reel_argument(lua, index, window);
  return cell_at(reel, whole_argument(lua, index + 1, "the row", window.heights()[reel]) - 1);
}

Symbol symbol_argument(lua_State* lua, int index) {
  const std::vector<std::string>& symbols = ScriptHost::of(lua).machine().symbols;
  if (lua_isstring(lua, index) == 0) {
    throw InputError(fmt::format("{} is not a symbol; give its name in quotes", lua::describe(lua, index)));
  }
  const auto found = std::ranges::find(symbols, lua::text_at(lua, index));
  if (found == symbols.end()) {
    throw InputError(unknown_name("symbol", lua::text_at(lua, index), symbols));
  }
  return static_cast<Symbol>(found - symbols.begin());
}

Cells cells_showing(lua_State* lua) {
  const Window& window = charged_window(lua).tiles();
  if (lua_isnoneornil(lua, 2)) {
    return window.cells();
  }
  const auto& groups = ScriptHost::of(lua).script().groups;
  const auto group = lua_isstring(lua, 2) != 0 ? groups.find(lua::text_at(lua, 2)) : groups.end();
  return group != groups.end() ? window.showing(group->second) : window.showing(symbol_argument(lua, 2));
}

void set_whole(lua_State* lua, const char* key, std::uint64_t number) {
  lua_pushinteger(lua, static_cast<lua_Integer>(number));
  lua_setfield(lua, -2, key);
}

void set_text(lua_State* lua, const char* key, std::string_view text) {
  lua::push_text(lua, text);
  lua_setfield(lua, -2, key);
}

void push_in_bets(lua_State* lua, Credits credits) {
  lua_pushnumber(lua, static_cast<double>(credits) / static_cast<double>(ScriptHost::of(lua).machine().bet));
}

template <class AddFields>
void push_cell_list(lua_State* lua, Cells cells, int fields, AddFields add_fields) {
  lua_createtable(lua, static_cast<int>(cells.count()), 0);
  for (lua_Integer place = 0; const std::size_t cell : cells) {
    lua_createtable(lua, 0, fields);
    set_whole(lua, "reel", reel_of(cell) + 1);
    set_whole(lua, "row", row_of(cell) + 1);
    add_fields(cell);
    lua_rawseti(lua, -2, ++place);
  }
}

int window_reels(lua_State* lua) {
  lua_pushinteger(lua, static_cast<lua_Integer>(charged_window(lua).mode().reel_count()));
  return 1;
}

int window_rows(lua_State* lua) {
  const Window& window = charged_window(lua).tiles();
  lua_pushinteger(lua, window.heights()[reel_argument(lua, 2, window)]);
  return 1;
}

int window_get(lua_State* lua) {
  const Window& window = charged_window(lua).tiles();
  const Tile& tile = window[cell_arguments(lua, 2, window)];
  lua::push_text(lua, ScriptHost::of(lua).machine().symbols[tile.symbol]);
  lua_pushinteger(lua, tile.value);
  return 2;
}

int window_set(lua_State* lua) {
  ScriptWindow& window = playable_window(lua);
  const std::size_t cell = cell_arguments(lua, 2, window.tiles());
  const Symbol symbol = symbol_argument(lua, 4);
  // The 0 that `get` gives for a plain symbol may be handed back.
  const bool has_value = !lua_isnoneornil(lua, 5) && (lua_isnumber(lua, 5) == 0 || lua_tonumber(lua, 5) != 0);
  window.set(cell, symbol,
             has_value ? std::optional(static_cast<std::uint32_t>(whole_argument(lua, 5, "the value", max_multiplier)))
                       : std::nullopt);
  return 0;
}

int window_count(lua_State* lua) {
  lua_pushinteger(lua, static_cast<lua_Integer>(cells_showing(lua).count()));
  return 1;
}

int window_find(lua_State* lua) {
  const Cells cells = cells_showing(lua);
  const Window& window = ScriptHost::window_of(lua).tiles();
  push_cell_list(lua, cells, 4, [&](std::size_t cell) {
    set_text(lua, "symbol", ScriptHost::of(lua).machine().symbols[window[cell].symbol]);
    set_whole(lua, "value", window[cell].value);
  });
  return 1;
}

void push_win(lua_State* lua, const Win& win, const Mode& mode) {
  constexpr std::array kinds{"symbols", "pattern", "scatter"};
  const Combination& won = win.combination;
  lua_createtable(lua, 0, 6);
  set_text(lua, "kind", kinds.at(static_cast<std::size_t>(won.kind)));
  if (won.kind == Combination::Kind::pattern) {
    set_text(lua, "name", mode.patterns.list[won.rule].name);
  } else if (won.kind == Combination::Kind::run) {
    set_text(lua, "symbol", ScriptHost::of(lua).machine().symbols[mode.pays.rows[won.rule].symbol]);
  }
  set_whole(lua, "count", won.count);
  if (win.line) {
    set_whole(lua, "line", *win.line + 1);
  } else if (win.ways > 0) {
    set_whole(lua, "ways", win.ways);
  }
  push_in_bets(lua, win.credits);
  lua_setfield(lua, -2, "pay");
  push_cells(lua, win.cells);
  lua_setfield(lua, -2, "cells");
}

int window_wins(lua_State* lua) {
  ScriptWindow& window = playable_window(lua);
  const std::vector<Win>& wins = window.wins();
  lua_createtable(lua, static_cast<int>(wins.size()), 0);
  for (lua_Integer place = 0; const Win& win : wins) {
    push_win(lua, win, window.mode());
    lua_rawseti(lua, -2, ++place);
  }
  return 1;
}

int window_pay(lua_State* lua) {
  push_in_bets(lua, playable_window(lua).pay());
  return 1;
}

int window_tumble(lua_State* lua) {
  ScriptWindow& window = playable_window(lua);
  const bool has_fallen =
      window.tumble(lua_isnoneornil(lua, 2) ? std::nullopt : std::optional(cells_argument(lua, 2, window.tiles())));
  lua_pushboolean(lua, static_cast<int>(has_fallen));
  return 1;
}

int refuse_unknown_method(lua_State* lua) {
  std::vector<std::string> known;
  std::ranges::transform(lua::sorted_keys(lua, 1), std::back_inserter(known),
                         [](const lua::Key& key) { return std::string(key.text); });
  throw InputError(lua_type(lua, 2) == LUA_TSTRING ? unknown_name("method of a window", lua::text_at(lua, 2), known)
                                                   : "a window is not a list; read a cell with window:get(reel, row)");
}

}  // namespace

void add_window_methods(lua_State* lua, ScriptHost& host) {
  static constexpr std::array<luaL_Reg, 10> methods{{{"reels", lua::guarded<window_reels>},
                                                     {"rows", lua::guarded<window_rows>},
                                                     {"get", lua::guarded<window_get>},
                                                     {"set", lua::guarded<window_set>},
                                                     {"count", lua::guarded<window_count>},
                                                     {"find", lua::guarded<window_find>},
                                                     {"wins", lua::guarded<window_wins>},
                                                     {"pay", lua::guarded<window_pay>},
                                                     {"tumble", lua::guarded<window_tumble>},
                                                     {}}};
  // All light userdata share one metatable, so a window costs Lua no memory.
  lua_pushlightuserdata(lua, nullptr);
  lua_newtable(lua);
  lua_newtable(lua);
  lua_pushlightuserdata(lua, &host);
  luaL_setfuncs(lua, methods.data(), 1);
  lua_newtable(lua);
  lua_pushcfunction(lua, lua::guarded<refuse_unknown_method>);
  lua_setfield(lua, -2, "__index");
  lua_setmetatable(lua, -2);
  lua_setfield(lua, -2, "__index");
  lua_setmetatable(lua, -2);
  lua_pop(lua, 1);
}

void check_script_can_play(const Mode& mode) {
  if (mode.remembers() || mode.expanding_symbol.in_use()) {
    throw InputError(
        "these reels have sticky wilds, a kept multiplier or an expanding symbol, which last from spin to spin; "
        "restate the key without that, and keep what lasts in 'state'");
  }
}

void push_cells(lua_State* lua, Cells cells) {
  push_cell_list(lua, cells, 2, [](std::size_t /*cell*/) {});
}

Cells cells_argument(lua_State* lua, int index, const Window& window) {
  const std::string fix = "give a list of cells, such as { { reel = 1, row = 3 } }";
  if (!lua_istable(lua, index) || std::ssize(lua::sorted_keys(lua, index)) != luaL_len(lua, index)) {
    throw InputError(fix);
  }
  Cells cells;
  for (lua_Integer place = luaL_len(lua, index); place > 0; --place) {
    lua::Sandbox::of(lua).charge(steps_for_method);
    if (lua_geti(lua, index, place) != LUA_TTABLE) {
      throw InputError(fix);
    }
    lua_getfield(lua, -1, "reel");
    lua_getfield(lua, -2, "row");
    cells |= Cells::only(cell_arguments(lua, lua_gettop(lua) - 1, window));
    lua_pop(lua, 3);
  }
  return cells;
}

std::uint64_t whole_argument(lua_State* lua, int index, std::string_view noun, std::uint64_t most) {
  const lua_Integer number = lua_type(lua, index) == LUA_TNUMBER ? lua_tointeger(lua, index) : 0;
  if (number < 1 || std::cmp_greater(number, most)) {
    throw InputError(
        fmt::format("{} is {}; give a whole number from 1 to {}", noun, lua::describe(lua, index), with_commas(most)));
  }
  return static_cast<std::uint64_t>(number);
}

}  // namespace longrun::slot
