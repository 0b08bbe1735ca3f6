#pragma once

#include <bitset>
#include <cstdint>

#include "games/slot/model/limits.hpp"

namespace longrun::slot {

/// A place in `Machine::symbols`.
using Symbol = std::uint8_t;
using SymbolSet = std::bitset<max_symbols>;

}  // namespace longrun::slot
