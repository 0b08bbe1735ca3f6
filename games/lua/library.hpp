#pragma once

#include <lua.hpp>

namespace longrun::lua {

/// Gives the globals the part of Lua's library that is repeatable, keeps nothing and can be limited.
void open_library(lua_State* lua);

}  // namespace longrun::lua
