#include "games/lua/table_pool.hpp"

#include <algorithm>

namespace longrun::lua {
namespace {

// What the pool saves a call is then far below the margin of `Sandbox::came_near_memory_limit`.
constexpr std::size_t max_pooled_tables = 1000;

}  // namespace

void TablePool::open(lua_State* lua, bool may_change) {
  may_change_ = may_change;
  shelves_.clear();
  room_ = max_pooled_tables;
  lua_createtable(lua, 0, 1);
  lua_pushlightuserdata(lua, this);
  lua_pushcclosure(lua, add_key, 1);
  lua_setfield(lua, -2, "__newindex");
  metatable_ = luaL_ref(lua, LUA_REGISTRYINDEX);
}

void TablePool::keep(lua_State* lua, std::size_t shape, std::uint64_t content) {
  if (room_ == 0) {
    return;
  }
  --room_;
  lua_rawgeti(lua, LUA_REGISTRYINDEX, metatable_);
  lua_setmetatable(lua, -2);
  lua_pushvalue(lua, -1);
  shelves_.resize(std::max(shelves_.size(), shape + 1));
  Shelf& shelf = shelves_[shape];
  shelf.tables.push_back({.table = luaL_ref(lua, LUA_REGISTRYINDEX), .content = content});
  shelf.given = shelf.tables.size();
  shelf.call = call_;
}

// Filling a table again would not take out a key that the script has added, so such a script gets new tables from now
// on.
int TablePool::add_key(lua_State* lua) {
  TablePool& pool = *static_cast<TablePool*>(lua_touserdata(lua, lua_upvalueindex(1)));
  pool.shelves_.clear();
  pool.room_ = 0;
  lua_rawset(lua, 1);
  return 0;
}

}  // namespace longrun::lua
