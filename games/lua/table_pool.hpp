#pragma once

#include <cstddef>
#include <cstdint>
#include <lua.hpp>
#include <utility>
#include <vector>

namespace longrun::lua {

/// The tables that a script is given in one call, kept to be filled again in the next, which is several times quicker
/// than making new ones. The script cannot tell: within a call each table is given once, and only `state` outlasts the
/// call, in which a table of the pool is replaced by a copy.
class TablePool {
 public:
  /// Forgets any earlier interpreter. `may_change` is false if the script never assigns to the keys of a `content`.
  void open(lua_State* lua, bool may_change);
  /// Takes back all the tables, at the start of a call.
  void take_back() { ++call_; }

  /// Pushes a table for `fill` to set. Tables of one `shape`, which is a small number, must have the same keys. Those
  /// that also have one `content`, other than 0, must have the same values, and so need not be filled again.
  template <class Fill>
  void push(lua_State* lua, std::size_t shape, int items, int fields, Fill fill, std::uint64_t content = 0) {
    Spare* spare = take_spare(shape);
    if (spare == nullptr) {
      lua_createtable(lua, items, fields);
    } else {
      lua_rawgeti(lua, LUA_REGISTRYINDEX, spare->table);
    }
    if (spare == nullptr || std::exchange(spare->content, content) != content || content == 0 || may_change_) {
      fill();
    }
    if (spare == nullptr) {
      keep(lua, shape, content);
    }
  }

 private:
  struct Spare {
    /// Its place in the registry.
    int table = LUA_NOREF;
    std::uint64_t content = 0;
  };

  struct Shelf {
    std::vector<Spare> tables;
    /// How many of them this call has been given.
    std::size_t given = 0;
    std::uint64_t call = 0;
  };

  Spare* take_spare(std::size_t shape) {
    if (shape >= shelves_.size()) {
      return nullptr;
    }
    Shelf& shelf = shelves_[shape];
    shelf.given = std::exchange(shelf.call, call_) == call_ ? shelf.given : 0;
    return shelf.given < shelf.tables.size() ? &shelf.tables[shelf.given++] : nullptr;
  }

  void keep(lua_State* lua, std::size_t shape, std::uint64_t content);
  static int add_key(lua_State* lua);

  std::vector<Shelf> shelves_;
  std::uint64_t call_ = 0;
  std::size_t room_ = 0;
  int metatable_ = LUA_NOREF;
  bool may_change_ = true;
};

}  // namespace longrun::lua
