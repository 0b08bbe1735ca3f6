#pragma once

#include <algorithm>
#include <lua.hpp>
#include <optional>
#include <string>
#include <vector>

#include "games/lua/sandbox.hpp"
#include "games/slot/model/symbol.hpp"

namespace longrun::slot {

/// The names of the symbols as strings of one interpreter. Lua keeps one copy of each short string, so its address
/// tells the symbol.
class SymbolStrings {
 public:
  SymbolStrings() = default;
  SymbolStrings(lua_State* lua, const std::vector<std::string>& names) {
    for (const std::string& name : names) {
      lua::push_text(lua, name);
      addresses_.push_back(lua_topointer(lua, -1));
      places_.push_back(luaL_ref(lua, LUA_REGISTRYINDEX));
    }
  }

  void push(lua_State* lua, Symbol symbol) const { lua_rawgeti(lua, LUA_REGISTRYINDEX, places_[symbol]); }

  /// It may miss a long name, or one that is given as a number.
  [[nodiscard]] std::optional<Symbol> find(lua_State* lua, int index) const {
    const auto found = std::ranges::find(addresses_, lua_topointer(lua, index));
    return found != addresses_.end() ? std::optional(static_cast<Symbol>(found - addresses_.begin())) : std::nullopt;
  }

 private:
  std::vector<const void*> addresses_;
  /// In the registry.
  std::vector<int> places_;
};

}  // namespace longrun::slot
