#pragma once

#include <lua.hpp>
#include <string>

namespace longrun::lua {

/// The value at this index as JSON. A table whose keys are 1, 2, 3... is a list, and any other is an object with its
/// keys in order. Throws InputError for what JSON cannot hold.
std::string json_at(lua_State* lua, int index);

}  // namespace longrun::lua
