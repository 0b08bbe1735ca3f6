#pragma once

// A script's memory as bytes that are equal for equal contents.

#include <cstdint>
#include <functional>
#include <lua.hpp>
#include <string>
#include <string_view>

#include "games/lua/number.hpp"

namespace longrun::lua {

void write_number(std::uint64_t number, std::string& bytes);
/// The readers drop what they read from the front of `bytes`.
std::uint64_t read_number(std::string_view& bytes);

/// Finds each value of a state on top of the stack, in the order of their bytes, and may put another in its place.
using ValueVisitor = std::function<void(lua_State*)>;

/// Appends the table on top of the stack. Throws InputError, naming the entry, if it is not plain data.
void write_state(lua_State* lua, std::string& bytes, const ValueVisitor& visit = {});
/// Pushes a new table.
void read_state(lua_State* lua, std::string_view& bytes, const ValueVisitor& visit = {});
/// Appends a copy of the state at the front of `bytes`, with each value that is a number replaced, in that same order.
void replace_numbers(std::string_view& bytes, std::string& copy, const std::function<Number(Number)>& replace);

/// Tries to make the table on top of the stack just what writing and reading it would give, without the copy. It gives
/// false for one that is large, that holds a table which is not its own, or that `write_state` would refuse. A list
/// with holes has a length that depends on how it was built, so it fails too if `lengths_matter`.
bool settle_state(lua_State* lua, bool lengths_matter);

/// A state as Lua would write it, for people. A long one is cut short.
std::string state_text(std::string_view bytes);

}  // namespace longrun::lua
