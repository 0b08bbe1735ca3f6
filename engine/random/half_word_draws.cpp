#include "engine/random/half_word_draws.hpp"

#include <cstring>

#include "engine/random/rejection.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/random/half_word_draws.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engine/random/dispatch.hpp"

#if LONGRUN_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace longrun::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void draw_vectors(const std::uint8_t* bytes, std::uint16_t range, HalfWordDraws& draws) {
  constexpr hn::ScalableTag<std::uint8_t> d8;
  constexpr hn::ScalableTag<std::uint16_t> d16;
  const auto ranges = hn::Set(d16, range);
  const auto floor = hn::Set(d16, static_cast<std::uint16_t>(product_floor(range, 16)));
  for (std::size_t i = 0; i < draws.size(); i += hn::Lanes(d16)) {
    const auto bits = hn::BitCast(d16, hn::LoadU(d8, bytes + (2 * i)));
    const auto accepted = hn::Min(bits * ranges, floor) == floor;
    hn::StoreU(hn::IfThenElse(accepted, hn::MulHigh(bits, ranges), ranges), d16, &draws[i]);
  }
}

}  // namespace longrun::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace longrun {
namespace {

void draw_singly(const std::uint8_t* bytes, std::uint16_t range, HalfWordDraws& draws) {
  const auto floor = static_cast<std::uint16_t>(product_floor(range, 16));
  std::memcpy(draws.data(), bytes, sizeof(draws));
  for (std::uint16_t& draw : draws) {
    const std::uint32_t product = std::uint32_t{draw} * range;
    draw = static_cast<std::uint16_t>(product) >= floor ? static_cast<std::uint16_t>(product >> 16U) : range;
  }
}

}  // namespace

void draw_half_words(Isa isa, std::span<const std::uint8_t, StreamBuffer::byte_count> bytes, std::uint16_t range,
                     HalfWordDraws& draws) {
  LONGRUN_FOR_ISA(isa, draw_vectors, draw_singly)(bytes.data(), range, draws);
}

}  // namespace longrun
#endif
