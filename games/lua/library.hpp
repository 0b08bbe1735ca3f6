#pragma once

#include <lua.hpp>

namespace longrun::lua {

/// Gives the globals the part of Lua's library that is repeatable, keeps nothing and can be limited.
void open_library(lua_State* lua);

/// Gives a list of the keys of its argument, in the order of `pairs`, or nothing if it has none.
int list_keys(lua_State* lua);

/// This is a script's `print`. It gives a line to the sandbox's `on_print`, and shows a table by its entries.
int print_line(lua_State* lua);

/// This is a script's `poker.rank`. Its upvalues are the keys of a card, which are quicker to push than to spell.
int rank_poker_hand(lua_State* lua);

}  // namespace longrun::lua
