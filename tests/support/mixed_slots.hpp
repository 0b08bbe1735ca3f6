#pragma once

#include <cstdint>
#include <string>

namespace longrun {

/// The file of a small slot that mixes the keys at random. Every seed gives a sound game whose rounds end soon.
std::string mixed_slot(std::uint64_t seed);
/// The same, also with the keys that change what lands or what cells are worth, such as modifiers and cash.
std::string rich_slot(std::uint64_t seed);

}  // namespace longrun
