#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "longrun/engine/isa.hpp"

namespace longrun {

/// How vectors hold pcg32's states. Either way works on every instruction set, so any machine can test both.
enum class StateLanes : std::uint8_t {
  /// As 32-bit halves, which needs no 64-bit multiply.
  halves,
  /// As 64-bit lanes.
  whole
};

/// Of the instruction sets, AVX-512 alone has a 64-bit multiply.
constexpr StateLanes fastest_lanes(Isa isa) { return isa == Isa::avx512 ? StateLanes::whole : StateLanes::halves; }

/// Writes pcg32 output in whole vectors and advances `state` past it. Returns the words written, which may be none.
std::size_t leapfrog_fill(Isa isa, StateLanes lanes, std::uint64_t& state, std::uint64_t increment,
                          std::span<std::uint32_t> words);

}  // namespace longrun
