#pragma once

// A script's memory as bytes that are equal for equal contents.

#include <cstdint>
#include <lua.hpp>
#include <string>
#include <string_view>

namespace longrun::lua {

void write_number(std::uint64_t number, std::string& bytes);
/// The readers drop what they read from the front of `bytes`.
std::uint64_t read_number(std::string_view& bytes);

/// Appends the table on top of the stack. Throws InputError, naming the entry, if it is not plain data.
void write_state(lua_State* lua, std::string& bytes);
/// Pushes a new table.
void read_state(lua_State* lua, std::string_view& bytes);

/// A state as Lua would write it, for people. A long one is cut short.
std::string state_text(std::string_view bytes);

}  // namespace longrun::lua
