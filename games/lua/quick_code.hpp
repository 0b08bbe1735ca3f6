#pragma once

// Lua's own count of steps stops at every instruction, which doubles a script's time. Quick code keeps a meter instead,
// once for each function call and each turn of a loop. That count is never too low, so a call that ends within it is
// sure to be within the true limit. Its loops over `ipairs` and `pairs` also count, and call no function for an entry.

#include <string>
#include <string_view>

namespace longrun::lua {

/// The variable that holds the steps that are left. Every function of quick code has it as an upvalue.
inline constexpr std::string_view meter_name = "quick__steps";

/// Code that does the same, on the same lines, or else fails. Its argument is `list_keys`. It is empty for code that
/// uses `...`, where one instruction can do any amount of work, and for code with a name such as the meter's.
std::string quick_code_of(std::string_view code);

}  // namespace longrun::lua
