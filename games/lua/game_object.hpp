#pragma once

#include <lua.hpp>

#include "games/lua/table_view.hpp"

namespace longrun::lua {

/// Pushes the `game` that a strategy is given. The view must outlast every call.
void push_game(lua_State* lua, TableView& view);

}  // namespace longrun::lua
