// pcg32 in vectors. Lane i of L holds the state of output i, and steps by the L-th power of the recurrence.

#include "engine/random/leapfrog.hpp"

#include <array>
#include <pcg_random.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/random/leapfrog.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engine/random/dispatch.hpp"

#if LONGRUN_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace longrun::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<std::uint32_t> d32;
constexpr hn::ScalableTag<std::uint64_t> d64;
using Words = hn::Vec<decltype(d32)>;
using Pairs = hn::Vec<decltype(d64)>;

constexpr std::size_t width = hn::MaxLanes(d32);
// Two sets of lanes hide the latency of the multiplies.
constexpr std::size_t stride = 2 * width;

// After i steps the state is `state * multiplier[i] + increment * series[i]`.
struct Jumps {
  std::array<std::uint64_t, stride + 1> multiplier{1};
  std::array<std::uint64_t, stride + 1> series{0};
};

constexpr Jumps jumps = [] {
  constexpr std::uint64_t pcg_multiplier = pcg_detail::default_multiplier<std::uint64_t>::multiplier();
  Jumps result;
  for (std::size_t i = 1; i <= stride; ++i) {
    result.multiplier[i] = result.multiplier[i - 1] * pcg_multiplier;
    result.series[i] = (result.series[i - 1] * pcg_multiplier) + 1;
  }
  return result;
}();

// States are kept as 32-bit halves: the output is then computed at full width, and no 64-bit multiply is needed.
struct States {
  Words low;
  Words high;
};

HWY_INLINE Words rotate_right(Words value, Words count) {
#if LONGRUN_AVX512_TARGET
  return Words{_mm512_rorv_epi32(value.raw, count.raw)};
#else
  return hn::Or(value >> count, value << hn::And(hn::Zero(d32) - count, hn::Set(d32, 31)));
#endif
}

// XSH RR: bits 27 to 58 of `state ^ (state >> 18)`, rotated by the top five bits.
HWY_INLINE Words output(const States& states) {
  const Words middle = hn::Or(hn::ShiftRight<27>(states.low), hn::ShiftLeft<5>(states.high));
  return rotate_right(hn::Xor(middle, hn::ShiftRight<13>(states.high)), hn::ShiftRight<27>(states.high));
}

HWY_INLINE States step(const States& states, const States& multiplier, Pairs addend) {
  const Words even = hn::BitCast(d32, hn::MulEven(states.low, multiplier.low) + addend);
  const Words odd = hn::BitCast(d32, hn::MulEven(hn::DupOdd(states.low), multiplier.low) + addend);
  const Words cross = (states.high * multiplier.low) + (states.low * multiplier.high);
  return {hn::OddEven(hn::DupEven(odd), even), hn::OddEven(odd, hn::DupOdd(even)) + cross};
}

}  // namespace

std::size_t fill_vectors(std::uint64_t& state, std::uint64_t increment, std::span<std::uint32_t> words) {
  HWY_ALIGN std::array<std::uint32_t, stride> low{};
  HWY_ALIGN std::array<std::uint32_t, stride> high{};
  for (std::size_t i = 0; i < stride; ++i) {
    const std::uint64_t lane = (state * jumps.multiplier[i]) + (increment * jumps.series[i]);
    low[i] = static_cast<std::uint32_t>(lane);
    high[i] = static_cast<std::uint32_t>(lane >> 32U);
  }
  States first{hn::Load(d32, low.data()), hn::Load(d32, high.data())};
  States second{hn::Load(d32, &low[width]), hn::Load(d32, &high[width])};
  const States multiplier{hn::Set(d32, static_cast<std::uint32_t>(jumps.multiplier[stride])),
                          hn::Set(d32, static_cast<std::uint32_t>(jumps.multiplier[stride] >> 32U))};
  const Pairs addend = hn::Set(d64, increment * jumps.series[stride]);

  const std::size_t count = words.size() - (words.size() % stride);
  for (std::size_t i = 0; i < count; i += stride) {
    hn::StoreU(output(first), d32, &words[i]);
    hn::StoreU(output(second), d32, &words[i + width]);
    first = step(first, multiplier, addend);
    second = step(second, multiplier, addend);
  }
  state = (std::uint64_t{hn::GetLane(first.high)} << 32U) | hn::GetLane(first.low);
  return count;
}

}  // namespace longrun::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace longrun {
namespace {

std::size_t fill_nothing(std::uint64_t& /*state*/, std::uint64_t /*increment*/, std::span<std::uint32_t> /*words*/) {
  return 0;
}

}  // namespace

std::size_t leapfrog_fill(Isa isa, std::uint64_t& state, std::uint64_t increment, std::span<std::uint32_t> words) {
  return LONGRUN_FOR_ISA(isa, fill_vectors, fill_nothing)(state, increment, words);
}

}  // namespace longrun
#endif
