#include "games/slot/play/script/window_methods.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>

#include "engine/support/text.hpp"
#include "games/lua/keys.hpp"
#include "games/script/pay.hpp"
#include "games/slot/play/script/script_host.hpp"

namespace longrun::slot {
namespace {

// The shapes of the tables that a script is given. Each cell has two, a win has three for each kind, and a list has one
// for each length.
constexpr std::size_t first_tile_shape = max_cells;
constexpr std::size_t first_win_shape = 2 * max_cells;
constexpr std::size_t first_list_shape = first_win_shape + (3 * static_cast<std::size_t>(Combination::Kind::nothing));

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
  const std::vector<std::string>& symbols = ScriptHost::of(lua).script().symbols;
  const std::string_view name = lua::text_at(lua, index);
  const auto found = std::ranges::find(symbols, name);
  if (name.data() == nullptr) {
    throw InputError(fmt::format("{} is not a symbol; give its name in quotes", lua::describe(lua, index)));
  }
  if (found == symbols.end()) {
    throw InputError(unknown_name("symbol", name, symbols));
  }
  return static_cast<Symbol>(found - symbols.begin());
}

Cells cells_showing(lua_State* lua, const Window& window) {
  if (lua_isnoneornil(lua, 2)) {
    return window.cells();
  }
  const auto& groups = ScriptHost::of(lua).script().groups;
  const auto group = !groups.empty() && lua_isstring(lua, 2) != 0 ? groups.find(lua::text_at(lua, 2)) : groups.end();
  return group != groups.end() ? window.showing(group->second) : window.showing(symbol_argument(lua, 2));
}

void push_symbol(lua_State* lua, Symbol symbol) { lua::push_text(lua, ScriptHost::of(lua).script().symbols[symbol]); }

void set_symbol(lua_State* lua, Symbol symbol) {
  push_symbol(lua, symbol);
  lua_setfield(lua, -2, "symbol");
}

void push_in_bets(lua_State* lua, Credits credits) { lua_pushnumber(lua, ScriptHost::of(lua).in_bets(credits)); }

void set_place(lua_State* lua, std::size_t cell) {
  lua::set_whole(lua, "reel", reel_of(cell) + 1);
  lua::set_whole(lua, "row", row_of(cell) + 1);
}

template <class Items, class PushItem>
void push_list(lua_State* lua, lua::TablePool& tables, const Items& items, std::size_t count, PushItem push_item) {
  tables.push(lua, first_list_shape + count, static_cast<int>(count), 0, [&] {
    for (lua_Integer place = 0; const auto& item : items) {
      push_item(item);
      lua_rawseti(lua, -2, ++place);
    }
  });
}

void push_mask(lua_State* lua, const ScriptWindow& window, Cells cells) {
  lua_pushinteger(lua, static_cast<lua_Integer>(window.masks().mask_of(cells)));
}

// A cash symbol's value is in bets, and any other is a multiplier.
void push_value(lua_State* lua, const Window& window, std::size_t cell) {
  if (window.with_cash().contains(cell)) {
    push_in_bets(lua, window.cash(cell));
  } else {
    lua_pushinteger(lua, window.value(cell));
  }
}

// The value comes after the symbol. The 0 that `get` gives for a plain symbol may be handed back.
void set_cells(lua_State* lua, int index, ScriptWindow& window, Cells cells) {
  const Symbol symbol = symbol_argument(lua, index);
  const int value_index = index + 1;
  std::optional<std::uint64_t> value;
  const bool has_value = !lua_isnoneornil(lua, value_index);
  if (has_value && window.mode().cash.symbols[symbol]) {
    value = credits_argument(lua, value_index);
    if (*value > max_spin_win) {
      throw InputError(fmt::format("{} bets is too much cash for a cell; give less", lua::describe(lua, value_index)));
    }
  } else if (has_value && (lua_tonumber(lua, value_index) != 0 || lua_isnumber(lua, value_index) == 0)) {
    value = whole_argument(lua, value_index, "the value", max_multiplier);
  }
  for (const std::size_t cell : cells) {
    window.set(cell, symbol, value);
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
  const std::size_t cell = cell_arguments(lua, 2, window);
  push_symbol(lua, window.symbol(cell));
  push_value(lua, window, cell);
  return 2;
}

int window_set(lua_State* lua) {
  ScriptWindow& window = charged_window(lua);
  set_cells(lua, 4, window, Cells::only(cell_arguments(lua, 2, window.tiles())));
  return 0;
}

int window_fill(lua_State* lua) {
  ScriptWindow& window = charged_window(lua);
  const Cells cells = cells_argument(lua, 2, window);
  lua::Sandbox::of(lua).charge(steps_for_method * cells.count());
  set_cells(lua, 3, window, cells);
  return 0;
}

int window_mask(lua_State* lua) {
  const ScriptWindow& window = charged_window(lua);
  push_mask(lua, window, lua_istable(lua, 2) ? cells_argument(lua, 2, window) : cells_showing(lua, window.tiles()));
  return 1;
}

int window_count(lua_State* lua) {
  lua_pushinteger(lua, static_cast<lua_Integer>(cells_showing(lua, charged_window(lua).tiles()).count()));
  return 1;
}

void push_tiles(lua_State* lua, const Window& window, Cells cells) {
  ScriptHost& host = ScriptHost::of(lua);
  push_list(lua, host.tables(), cells, cells.count(), [&](std::size_t cell) {
    const auto fill = [&] {
      set_place(lua, cell);
      set_symbol(lua, window.symbol(cell));
      push_value(lua, window, cell);
      lua_setfield(lua, -2, "value");
    };
    const std::uint64_t content = ((std::uint64_t{window.value(cell)} << 8U) | window.symbol(cell)) + 1;
    host.tables().push(lua, first_tile_shape + cell, 0, 4, fill, window.with_cash().contains(cell) ? 0 : content);
  });
}

int window_find(lua_State* lua) {
  const Window& window = charged_window(lua).tiles();
  push_tiles(lua, window, cells_showing(lua, window));
  return 1;
}

int window_cells(lua_State* lua) {
  const ScriptWindow& window = charged_window(lua);
  push_tiles(lua, window.tiles(), cells_argument(lua, 2, window));
  return 1;
}

void describe_win(lua_State* lua, ScriptHost& host, const Win& win, const Mode& mode) {
  const Combination& won = win.combination;
  lua_pushstring(lua, win_kind_names.at(static_cast<std::size_t>(won.kind)));
  lua_setfield(lua, -2, "kind");
  if (won.kind == Combination::Kind::pattern) {
    lua::push_text(lua, mode.patterns.list[won.rule].name);
    lua_setfield(lua, -2, "name");
  } else if (won.kind == Combination::Kind::run) {
    set_symbol(lua, mode.pays.rows[won.rule].symbol);
  }
  lua::set_whole(lua, "count", won.count);
  if (win.line) {
    lua::set_whole(lua, "line", *win.line + 1);
  } else if (win.ways > 0) {
    lua::set_whole(lua, "ways", win.ways);
  }
  push_in_bets(lua, win.credits);
  lua_setfield(lua, -2, "pay");
  push_cells(lua, win.cells, host.tables());
  lua_setfield(lua, -2, "cells");
}

std::size_t shape_of_win(const Win& win) {
  return first_win_shape + (3 * static_cast<std::size_t>(win.combination.kind)) + place_kind_of(win);
}

int window_wins(lua_State* lua) {
  ScriptHost& host = ScriptHost::of(lua);
  ScriptWindow& window = playable_window(lua);
  const std::span<const Win> wins = window.wins();
  push_list(lua, host.tables(), wins, wins.size(), [&](const Win& win) {
    host.tables().push(lua, shape_of_win(win), 0, 6, [&] { describe_win(lua, host, win, window.mode()); });
  });
  return 1;
}

int window_win(lua_State* lua) {
  ScriptWindow& window = playable_window(lua);
  const std::uint64_t number = whole_argument(lua, 2, "the number of the win", UINT32_MAX);
  const std::span<const Win> wins = window.wins();
  if (number > wins.size()) {
    lua_pushnil(lua);
    return 1;
  }
  const Win& win = wins[number - 1];
  push_in_bets(lua, win.credits);
  push_mask(lua, window, win.cells);
  if (win.combination.kind != Combination::Kind::run) {
    return 2;
  }
  push_symbol(lua, window.mode().pays.rows[win.combination.rule].symbol);
  return 3;
}

int window_pay(lua_State* lua) {
  push_in_bets(lua, playable_window(lua).pay());
  return 1;
}

int window_tumble(lua_State* lua) {
  ScriptHost::of(lua).refuse_in_modifier("window:tumble");
  ScriptWindow& window = playable_window(lua);
  const bool has_fallen =
      window.tumble(lua_isnoneornil(lua, 2) ? std::nullopt : std::optional(cells_argument(lua, 2, window)));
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

void add_window_methods(lua_State* lua) {
  static constexpr std::array<luaL_Reg, 14> methods{{{"reels", lua::guarded<window_reels>},
                                                     {"rows", lua::guarded<window_rows>},
                                                     {"get", lua::guarded<window_get>},
                                                     {"set", lua::guarded<window_set>},
                                                     {"count", lua::guarded<window_count>},
                                                     {"find", lua::guarded<window_find>},
                                                     {"wins", lua::guarded<window_wins>},
                                                     {"pay", lua::guarded<window_pay>},
                                                     {"tumble", lua::guarded<window_tumble>},
                                                     {"mask", lua::guarded<window_mask>},
                                                     {"cells", lua::guarded<window_cells>},
                                                     {"fill", lua::guarded<window_fill>},
                                                     {"win", lua::guarded<window_win>},
                                                     {}}};
  // All light userdata share one metatable, so a window costs Lua no memory.
  lua_pushlightuserdata(lua, nullptr);
  lua_newtable(lua);
  luaL_setfuncs(lua, methods.data(), 0);
  lua::give_members(lua, lua::guarded<refuse_unknown_method>);
  lua_pop(lua, 1);
}

void check_script_can_play(const Mode& mode) {
  if (mode.remembers() || mode.expanding_symbol.in_use()) {
    throw InputError(
        "these reels have sticky wilds, a kept multiplier or an expanding symbol, which last from spin to spin; "
        "restate the key without that, and keep what lasts in 'state'");
  }
}

void push_cells(lua_State* lua, Cells cells, lua::TablePool& tables) {
  push_list(lua, tables, cells, cells.count(),
            [&](std::size_t cell) { tables.push(lua, cell, 0, 2, [&] { set_place(lua, cell); }, 1); });
}

Credits credits_argument(lua_State* lua, int index) {
  const Credits bet = ScriptHost::of(lua).script().bet;
  if (lua_type(lua, index) == LUA_TNUMBER) {
    return script::parts_at(lua, index, bet);
  }
  const script::Pay amount = script::pay_at(lua, index);
  if (bet % amount.denominator != 0) {
    throw InputError(
        fmt::format("this machine cannot pay {} bets; round it to four decimals", lua::describe(lua, index)));
  }
  return saturated_product(bet / amount.denominator, amount.numerator);
}

std::uint64_t mask_argument(lua_State* lua, int index) {
  if (lua_isinteger(lua, index) == 0) {
    throw InputError(fmt::format("{} is not a mask; make one with window:mask", lua::describe(lua, index)));
  }
  return static_cast<std::uint64_t>(lua_tointeger(lua, index));
}

Cells cells_argument(lua_State* lua, int index, const ScriptWindow& window) {
  if (lua_isinteger(lua, index) != 0) {
    return window.masks().cells_of(mask_argument(lua, index));
  }
  constexpr const char* fix = "give a list of cells, such as { { reel = 1, row = 3 } }, or a mask";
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
    cells |= Cells::only(cell_arguments(lua, lua_gettop(lua) - 1, window.tiles()));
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
