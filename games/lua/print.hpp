#pragma once

#include <lua.hpp>

namespace longrun::lua {

/// This is a script's `print`. It gives a line to the sandbox's `on_print`, and shows a table by its entries.
int print_line(lua_State* lua);

}  // namespace longrun::lua
