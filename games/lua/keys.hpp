#pragma once

#include <compare>
#include <cstdint>
#include <lua.hpp>
#include <string_view>
#include <vector>

namespace longrun::lua {

/// A table's key, in an order that owes nothing to hashing. Its text lasts as long as the table's entry.
struct Key {
  enum class Kind : std::uint8_t { whole, fraction, text, truth };

  Kind kind = Kind::whole;
  lua_Integer whole = 0;
  lua_Number fraction = 0;
  std::string_view text;

  /// Throws InputError for a table or a function, which have no order but their addresses.
  static Key at(lua_State* lua, int index);
  void push(lua_State* lua) const;

  auto operator<=>(const Key&) const = default;
};

std::vector<Key> sorted_keys(lua_State* lua, int table);

}  // namespace longrun::lua
