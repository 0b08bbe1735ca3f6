#pragma once

#include <lua.hpp>

#include "games/lua/table_view.hpp"

namespace longrun::lua {

/// Pushes the `game` that a strategy is given. The view must outlast every call. `parameters` is the registry's
/// reference to `game.params`, which may be nil.
void push_game(lua_State* lua, TableView& view, int parameters);

}  // namespace longrun::lua
