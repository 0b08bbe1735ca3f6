#pragma once

#include <lua.hpp>
#include <string>
#include <vector>

namespace longrun::lua {

/// Sets the global `print`, which adds a line to `lines` and shows a table by its entries. It takes the same steps
/// whether anyone reads the lines or not, so a narrated session is the simulated one.
void open_strategy_print(lua_State* lua, std::vector<std::string>& lines);

}  // namespace longrun::lua
