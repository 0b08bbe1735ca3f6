// pcg32 in vectors. A step of its state is s * a + c, so i steps add (1 + a + ... + a^(i-1)) times what the first
// one adds. One multiply by a table of those sums therefore gives each lane the state of its own output.

#include "engine/random/leapfrog.hpp"

#include <algorithm>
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
using Longs = hn::Vec<decltype(d64)>;

constexpr std::size_t width = hn::MaxLanes(d32);
constexpr std::uint64_t pcg_multiplier = pcg_detail::default_multiplier<std::uint64_t>::multiplier();
// A longer table would take more of the first-level cache from the kernels.
constexpr std::size_t max_jump = 128;

// Entry i is 1 + a + ... + a^(i-1).
constexpr auto series = [] {
  std::array<std::uint64_t, max_jump + 1> sums{};
  for (std::size_t i = 1; i < sums.size(); ++i) {
    sums[i] = (sums[i - 1] * pcg_multiplier) + 1;
  }
  return sums;
}();

// The same sums, laid out for loading.
struct SeriesLanes {
  /// Each two vectors of these are in the order that `halves_of` undoes.
  HWY_ALIGN std::array<std::uint64_t, max_jump> whole;
  HWY_ALIGN std::array<std::uint32_t, max_jump> low;
  HWY_ALIGN std::array<std::uint32_t, max_jump> high;
};

constexpr SeriesLanes series_lanes = [] {
  SeriesLanes lanes{};
  for (std::size_t i = 0; i < max_jump; ++i) {
    const std::size_t vector = (i / width * 2) + (i / 2 % 2);
    const std::size_t block = i % width / 4;
    lanes.whole[(vector * width / 2) + (block * 2) + (i % 2)] = series[i];
    lanes.low[i] = static_cast<std::uint32_t>(series[i]);
    lanes.high[i] = static_cast<std::uint32_t>(series[i] >> 32U);
  }
  return lanes;
}();

// This is what the next step adds to the state.
HWY_INLINE std::uint64_t gap_after(std::uint64_t state, std::uint64_t increment) {
  return (state * (pcg_multiplier - 1)) + increment;
}

// Each of these holds the states of one vector of output.
struct WholeStates {
  Longs first;
  Longs second;
};

struct HalfStates {
  Words low;
  Words high;
};

// Each 128-bit block takes two states from `first`, then two from `second`, which is one shuffle for each half.
// Highway has that shuffle for vectors of one block alone.
HWY_INLINE HalfStates halves_of(const WholeStates& states) {
#if LONGRUN_AVX512_TARGET
  const __m512 first = _mm512_castsi512_ps(states.first.raw);
  const __m512 second = _mm512_castsi512_ps(states.second.raw);
  return {Words{_mm512_castps_si512(_mm512_shuffle_ps(first, second, _MM_SHUFFLE(2, 0, 2, 0)))},
          Words{_mm512_castps_si512(_mm512_shuffle_ps(first, second, _MM_SHUFFLE(3, 1, 3, 1)))}};
#elif HWY_TARGET == HWY_AVX2
  const __m256 first = _mm256_castsi256_ps(states.first.raw);
  const __m256 second = _mm256_castsi256_ps(states.second.raw);
  return {Words{_mm256_castps_si256(_mm256_shuffle_ps(first, second, _MM_SHUFFLE(2, 0, 2, 0)))},
          Words{_mm256_castps_si256(_mm256_shuffle_ps(first, second, _MM_SHUFFLE(3, 1, 3, 1)))}};
#else
  static_assert(width == 4);
  const Words first = hn::BitCast(d32, states.first);
  const Words second = hn::BitCast(d32, states.second);
  return {hn::ConcatEven(d32, second, first), hn::ConcatOdd(d32, second, first)};
#endif
}

HWY_INLINE Words rotate_right(Words value, Words count) {
#if LONGRUN_AVX512_TARGET
  return Words{_mm512_rorv_epi32(value.raw, count.raw)};
#elif HWY_TARGET == HWY_AVX2
  // The instruction defines a shift by 32, which Highway does not.
  return hn::Or(value >> count, Words{_mm256_sllv_epi32(value.raw, (hn::Set(d32, 32) - count).raw)});
#elif HWY_TARGET == HWY_SSE4
  // SSE4 cannot shift each lane by its own count. A wide multiply by a power of two does both shifts at once.
  const Words power = hn::Set(d32, 1) << hn::And(hn::Zero(d32) - count, hn::Set(d32, 31));
  const HalfStates product =
      halves_of({hn::MulEven(hn::InterleaveLower(d32, value, value), hn::InterleaveLower(d32, power, power)),
                 hn::MulEven(hn::InterleaveUpper(d32, value, value), hn::InterleaveUpper(d32, power, power))});
  return hn::Or(product.low, product.high);
#else
  return hn::Or(value >> count, value << hn::And(hn::Zero(d32) - count, hn::Set(d32, 31)));
#endif
}

// XSH RR: bits 27 to 58 of `state ^ (state >> 18)`, rotated by the top five bits.
HWY_INLINE Words output(const HalfStates& states) {
  const Words middle = hn::Or(hn::ShiftRight<27>(states.low), hn::ShiftLeft<5>(states.high));
  return rotate_right(hn::Xor(middle, hn::ShiftRight<13>(states.high)), hn::ShiftRight<27>(states.high));
}

HWY_INLINE WholeStates series_from(std::size_t step) {
  return {hn::Load(d64, &series_lanes.whole[step]), hn::Load(d64, &series_lanes.whole[step + (width / 2)])};
}

HWY_INLINE WholeStates multiply_add(const WholeStates& states, Longs multiplier, Longs addend) {
  return {(states.first * multiplier) + addend, (states.second * multiplier) + addend};
}

}  // namespace

// Every vector comes straight from the table, so none waits for another.
std::size_t fill_from_halves(std::uint64_t& state, std::uint64_t increment, std::span<std::uint32_t> words) {
  const std::size_t count = words.size() - (words.size() % width);
  for (std::size_t start = 0; start < count; start += max_jump) {
    const std::size_t steps = std::min(max_jump, count - start);
    const std::uint64_t gap = gap_after(state, increment);
    const Words gap_low = hn::Set(d32, static_cast<std::uint32_t>(gap));
    const Words gap_high = hn::Set(d32, static_cast<std::uint32_t>(gap >> 32U));
    const Longs origin = hn::Set(d64, state);
    state += series[steps] * gap;
    for (std::size_t step = 0; step < steps; step += width) {
      const WholeStates sums = series_from(step);
      const HalfStates partial = halves_of({hn::MulEven(hn::BitCast(d32, sums.first), gap_low) + origin,
                                            hn::MulEven(hn::BitCast(d32, sums.second), gap_low) + origin});
      const Words cross =
          (hn::Load(d32, &series_lanes.high[step]) * gap_low) + (hn::Load(d32, &series_lanes.low[step]) * gap_high);
      hn::StoreU(output({partial.low, partial.high + cross}), d32, &words[start + step]);
    }
  }
  return count;
}

// The table starts four sets of lanes, enough to hide the multiply's latency. Each then leaps over all the others.
std::size_t fill_from_whole(std::uint64_t& state, std::uint64_t increment, std::span<std::uint32_t> words) {
  constexpr std::size_t set_count = 4;
  constexpr std::size_t leap = set_count * width;
  constexpr std::uint64_t leap_multiplier = (series[leap] * (pcg_multiplier - 1)) + 1;
  const std::uint64_t leap_increment = series[leap] * increment;
  const Longs multiplier = hn::Set(d64, leap_multiplier);
  const Longs addend = hn::Set(d64, leap_increment);

  std::uint64_t leading = state;
  const Longs gap = hn::Set(d64, gap_after(leading, increment));
  const Longs origin = hn::Set(d64, leading);
  std::array<WholeStates, set_count> sets{
      multiply_add(series_from(0), gap, origin), multiply_add(series_from(width), gap, origin),
      multiply_add(series_from(2 * width), gap, origin), multiply_add(series_from(3 * width), gap, origin)};

  const std::size_t count = words.size() - (words.size() % width);
  std::size_t start = 0;
  for (; start + leap < count; start += leap) {
#pragma GCC unroll 4
    for (std::size_t set = 0; set < set_count; ++set) {
      hn::StoreU(output(halves_of(sets[set])), d32, &words[start + (set * width)]);
      sets[set] = multiply_add(sets[set], multiplier, addend);
    }
    leading = (leading * leap_multiplier) + leap_increment;
  }
#pragma GCC unroll 4
  for (std::size_t set = 0; set < set_count; ++set) {
    if (start + (set * width) < count) {
      hn::StoreU(output(halves_of(sets[set])), d32, &words[start + (set * width)]);
    }
  }
  state = leading + (series[count - start] * gap_after(leading, increment));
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

std::size_t leapfrog_fill(Isa isa, StateLanes lanes, std::uint64_t& state, std::uint64_t increment,
                          std::span<std::uint32_t> words) {
  if (lanes == StateLanes::whole) {
    return LONGRUN_FOR_ISA(isa, fill_from_whole, fill_nothing)(state, increment, words);
  }
  return LONGRUN_FOR_ISA(isa, fill_from_halves, fill_nothing)(state, increment, words);
}

}  // namespace longrun
#endif
