#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "longrun/engine/isa.hpp"

namespace longrun {

/// Writes pcg32 output in whole vectors and advances `state` past it. Returns the words written: none for
/// `Isa::scalar`.
std::size_t leapfrog_fill(Isa isa, std::uint64_t& state, std::uint64_t increment, std::span<std::uint32_t> words);

}  // namespace longrun
