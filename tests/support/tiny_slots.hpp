#pragma once

#include <cstdint>
#include <string>

namespace longrun {

// Files of slots so small that every path of their draws can be played. A few of them break a rule, and are refused.
// Rich ones add cash, meters, modifiers and the other mechanics of `rich_slot`.

/// One spin, with every kind of win and of wild.
std::string tiny_spin_slot(std::uint64_t seed, bool is_rich = false);

/// Two reels, and features of every kind that cannot go on for long.
std::string tiny_feature_slot(std::uint64_t seed, bool is_rich = false);

}  // namespace longrun
