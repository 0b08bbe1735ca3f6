#pragma once

#include <array>
#include <cstdint>
#include <lua.hpp>
#include <string_view>

#include "games/lua/table_pool.hpp"
#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {

class ScriptWindow;

/// What a method counts for against the sandbox's limit, and again for each cell that it is given.
inline constexpr std::uint64_t steps_for_method = 20;
/// By `Combination::Kind`.
inline constexpr std::array win_kind_names{"symbols", "pattern", "scatter", "expanding", "cash"};

/// It is 2 for a win on a line, 1 for one on ways, and 0 for any other.
inline std::size_t place_kind_of(const Win& win) { return win.line ? 2 : static_cast<std::size_t>(win.ways > 0); }

/// Gives windows, which are Lua's light userdata, their methods.
void add_window_methods(lua_State* lua);

/// Throws InputError for rules that remember something from spin to spin, which a script keeps in its state instead.
void check_script_can_play(const Mode& mode);

/// Pushes a list of tables, each with `reel` and `row` from 1.
void push_cells(lua_State* lua, Cells cells, lua::TablePool& tables);
/// These throw InputError for an argument of the wrong kind or size. Cells are a list or a mask, an amount is in
/// bets, and a whole number starts at 1.
Cells cells_argument(lua_State* lua, int index, const ScriptWindow& window);
Credits credits_argument(lua_State* lua, int index);
std::uint64_t mask_argument(lua_State* lua, int index);
std::uint64_t whole_argument(lua_State* lua, int index, std::string_view noun, std::uint64_t most);

}  // namespace longrun::slot
