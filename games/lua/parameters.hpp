#pragma once

#include <cstddef>
#include <lua.hpp>
#include <map>
#include <string>
#include <variant>

namespace longrun::lua {

/// Values for a script's parameters, by name, as they were typed.
using ParameterValues = std::map<std::string, std::string>;

using Parameter = std::variant<bool, lua_Integer, lua_Number, std::string>;
using Parameters = std::map<std::string, Parameter>;

/// Checks and reads the table of defaults on top of the stack.
Parameters read_parameters(lua_State* lua);

/// Reads `typed` as the same type as the default.
Parameter parse_parameter(lua_State* lua, const std::string& name, const Parameter& by_default,
                          const std::string& typed);

/// Overwrites those of these entries that the table on top of the stack has.
void set_parameters(lua_State* lua, const Parameters& values);

/// Sets the parameters from the moment that a loading file gives them their defaults, so that the rest of the file sees
/// the values that it is played with. A file always loads alike, so an earlier load tells which of its tables they are.
class ParameterSetter {
 public:
  ParameterSetter(const Parameters& values, std::size_t table_number) : values_(values), table_number_(table_number) {}

  /// To be called before each of the file's instructions.
  void step(lua_State* lua);

 private:
  const Parameters& values_;
  std::size_t table_number_;
  int table_ = LUA_NOREF;
};

}  // namespace longrun::lua
