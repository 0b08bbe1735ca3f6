#pragma once

// Lua's own count of steps stops at every instruction, which doubles a script's time. Metered code keeps a count of its
// own instead, once for each function call and each turn of a loop. That count is never too low, so a call that ends
// within it is sure to be within the true limit.

#include <string>
#include <string_view>

namespace longrun::lua {

/// The variable that holds the steps that are left. Every function of metered code has it as an upvalue.
inline constexpr std::string_view meter_name = "steps_left__";

/// The same code, on the same lines, which fails once the meter is below 0. It is empty for code that uses `...`, where
/// one instruction can do any amount of work, and for code that uses the meter's name.
std::string metered(std::string_view code);

}  // namespace longrun::lua
