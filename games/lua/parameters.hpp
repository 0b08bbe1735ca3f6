#pragma once

#include <lua.hpp>
#include <map>
#include <string>
#include <vector>

namespace longrun::lua {

/// Values for a script's parameters, by name, as they were typed.
using ParameterValues = std::map<std::string, std::string>;

/// Checks the table of defaults on top of the stack, and gives its names. Each of `values` is read as the same type as
/// its default, and takes its place.
std::vector<std::string> set_parameters(lua_State* lua, const ParameterValues& values);

}  // namespace longrun::lua
