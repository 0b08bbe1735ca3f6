#include "games/slot/fast/bulk_draws.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/slot/fast/bulk_draws.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engine/random/dispatch.hpp"

#if LONGRUN_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace longrun::slot::HWY_NAMESPACE {

// The compiler vectorises this well enough, given the instruction set.
void take_byte_vectors(SpinWords words, std::size_t byte, SpinBytes& bytes) {
  const std::uint32_t* HWY_RESTRICT const from = words.data();
  const auto shift = static_cast<std::uint32_t>(8 * byte);
  for (std::size_t spin = 0; spin < batch_spins; ++spin) {
    bytes[spin] = static_cast<std::uint8_t>(from[spin] >> shift);
  }
}

}  // namespace longrun::slot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace longrun::slot {
namespace {

void take_bytes_singly(SpinWords words, std::size_t byte, SpinBytes& bytes) {
  const std::uint32_t* HWY_RESTRICT const from = words.data();
  const auto shift = static_cast<std::uint32_t>(8 * byte);
  for (std::size_t spin = 0; spin < batch_spins; ++spin) {
    bytes[spin] = static_cast<std::uint8_t>(from[spin] >> shift);
  }
}

}  // namespace

void take_bytes(Isa isa, SpinWords words, std::size_t byte, SpinBytes& bytes) {
  LONGRUN_FOR_ISA(isa, take_byte_vectors, take_bytes_singly)(words, byte, bytes);
}

}  // namespace longrun::slot
#endif
