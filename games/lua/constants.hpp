#pragma once

// What a file made while it loaded stays as it is, so that `state` is a script's only memory.

#include <cstdint>
#include <functional>
#include <lua.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

namespace longrun::lua {

/// Pushes the table that holds the entries of the one at `index`: itself, unless it is frozen.
void push_entries(lua_State* lua, int index);

/// Lets the entries of the frozen table on top of the stack be read at full speed, if their names pass the test. A
/// write to one of those would go unnoticed.
void expose_entries(lua_State* lua, const std::function<bool(std::string_view)>& is_never_written);

class Constants {
 public:
  /// Makes every table that can be reached from the top value read-only, and notes every upvalue. Pops the value. Gives
  /// a hash of what was not frozen before, which owes nothing to the order of tables' entries.
  std::size_t freeze(lua_State* lua);

  /// Stops looking for changes to the upvalues whose names pass the test.
  void trust(const std::function<bool(std::string_view)>& is_never_written);

  /// Lua cannot forbid a write to an upvalue, so this looks for one, and gives the variable's name.
  [[nodiscard]] std::optional<std::string> changed_upvalue(lua_State* lua) const;

 private:
  /// Unlike Lua's `==`, it tells 1 from 1.0.
  struct Identity {
    int type = LUA_TNIL;
    bool whole = false;
    std::uint64_t bits = 0;

    bool operator==(const Identity&) const = default;
  };

  struct Upvalue {
    /// The function's place in the list of all that was reached.
    lua_Integer function = 0;
    int number = 0;
    Identity value;
    /// It lasts as long as the function.
    std::string_view name;
  };

  static Identity identity_of_top(lua_State* lua);

  int reached_ = LUA_NOREF;
  std::unordered_set<const void*> seen_;
  std::unordered_set<const void*> seen_upvalues_;
  std::vector<Upvalue> upvalues_;
};

}  // namespace longrun::lua
