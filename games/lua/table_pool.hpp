#pragma once

#include <cstddef>
#include <cstdint>
#include <lua.hpp>
#include <vector>

namespace longrun::lua {

/// The tables that a script is given in one call, kept to be filled again in the next, which is several times quicker
/// than making new ones. The script cannot tell: within a call each table is given once, and only `state` outlasts the
/// call, in which a table of the pool is replaced by a copy.
class TablePool {
 public:
  /// Forgets any earlier interpreter.
  void open(lua_State* lua);
  /// Takes back all the tables, at the start of a call.
  void take_back() { ++call_; }

  /// Pushes a table for `fill` to set. Tables of one `shape`, which is a small number, must have the same keys.
  template <class Fill>
  void push(lua_State* lua, std::size_t shape, int items, int fields, Fill fill) {
    const bool is_new = !push_spare(lua, shape);
    if (is_new) {
      lua_createtable(lua, items, fields);
    }
    fill();
    if (is_new) {
      keep(lua, shape);
    }
  }

 private:
  struct Shelf {
    /// Their places in the registry.
    std::vector<int> tables;
    /// How many of them this call has been given.
    std::size_t given = 0;
    std::uint64_t call = 0;
  };

  bool push_spare(lua_State* lua, std::size_t shape) {
    if (shape >= shelves_.size()) {
      return false;
    }
    Shelf& shelf = shelves_[shape];
    shelf.given = shelf.call == call_ ? shelf.given : 0;
    shelf.call = call_;
    if (shelf.given == shelf.tables.size()) {
      return false;
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, shelf.tables[shelf.given++]);
    return true;
  }

  void keep(lua_State* lua, std::size_t shape);
  static int add_key(lua_State* lua);

  std::vector<Shelf> shelves_;
  std::uint64_t call_ = 0;
  std::size_t room_ = 0;
  int metatable_ = LUA_NOREF;
};

}  // namespace longrun::lua
