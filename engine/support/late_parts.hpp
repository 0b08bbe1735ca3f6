#pragma once

#include <string_view>

namespace longrun {

/// Starts the name of a tally's part that older saved runs may lack. Such parts come last, and are then read as zeros,
/// so one of them must count the rounds that they cover.
inline constexpr std::string_view late_part_prefix = "late.";

}  // namespace longrun
