#pragma once

// For kernel files, after <hwy/highway.h>. Highway's own dispatch is global; here each caller names its `Isa`.

#include <array>
#include <cstddef>

#include "longrun/engine/isa.hpp"

/// The build of a Highway function for `isa`, or `portable` for `Isa::scalar`. The list follows the order of `Isa`.
#define LONGRUN_FOR_ISA(isa, function, portable)                                                           \
  (std::array<decltype(&(portable)), 5>{&(portable), HWY_CHOOSE_SSE4(function), HWY_CHOOSE_AVX2(function), \
                                        HWY_CHOOSE_AVX3(function), HWY_CHOOSE_NEON(function)}              \
       .at(static_cast<std::size_t>(isa)))

/// False while Highway compiles its emulation targets, for which the kernels have plain loops of their own.
#define LONGRUN_VECTOR_TARGET (HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128)

/// True for each of Highway's AVX-512 targets, which it numbers below `HWY_AVX3`.
#define LONGRUN_AVX512_TARGET (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3)
