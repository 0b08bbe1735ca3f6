// A lane is a try. Where the accepted ones are packed together, the next store overwrites the rest.

#include "engine/random/bulk_draws.hpp"

#include <array>
#include <cstring>

#include "engine/random/rejection.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/random/bulk_draws.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engine/random/dispatch.hpp"

#if LONGRUN_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace longrun::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<std::uint32_t> try_tag;
constexpr std::size_t tries_a_vector = hn::MaxLanes(try_tag);
using Tries = hn::Vec<decltype(try_tag)>;

#if LONGRUN_AVX512_TARGET
HWY_INLINE Tries pack(Tries draws, hn::Mask<decltype(try_tag)> accepted) { return hn::Compress(draws, accepted); }
#else
// For each mask, its lanes in order. Highway 1.0 has such a table, but g++ copies that one to the stack at each use.
constexpr auto lanes_of_mask = [] {
  std::array<std::array<std::uint32_t, tries_a_vector>, std::size_t{1} << tries_a_vector> table{};
  for (std::size_t mask = 0; mask < table.size(); ++mask) {
    std::size_t count = 0;
    for (std::uint32_t lane = 0; lane < tries_a_vector; ++lane) {
      table[mask][count] = lane;
      count += (mask >> lane) & 1U;
    }
  }
  return table;
}();

HWY_INLINE Tries pack(Tries draws, hn::Mask<decltype(try_tag)> accepted) {
  std::uint64_t mask = 0;
  hn::StoreMaskBits(try_tag, accepted, reinterpret_cast<std::uint8_t*>(&mask));
  return hn::TableLookupLanes(draws, hn::SetTableIndices(try_tag, lanes_of_mask[mask].data()));
}
#endif

HWY_INLINE std::size_t store_accepted(Tries draws, hn::Mask<decltype(try_tag)> accepted, std::uint32_t* to) {
  hn::StoreU(pack(draws, accepted), try_tag, to);
  return hn::CountTrue(try_tag, accepted);
}

}  // namespace

std::size_t draw_byte_vectors(std::span<const std::uint8_t> bytes, std::uint32_t range, std::uint32_t* draws) {
  constexpr hn::Rebind<std::uint8_t, decltype(try_tag)> byte_tag;
  constexpr hn::RebindToSigned<decltype(try_tag)> signed_tag;
  const auto limit = hn::Set(signed_tag, static_cast<std::int32_t>(byte_limit(range)));
  // Rounded up to 16 bits, the reciprocal gives every byte's quotient exactly.
  const Tries reciprocal = hn::Set(try_tag, hwy::DivCeil(half_word_values, range));
  std::size_t count = 0;
#pragma GCC unroll 2
  for (std::size_t start = 0; start < bytes.size(); start += tries_a_vector) {
    const Tries tries = hn::PromoteTo(try_tag, hn::LoadU(byte_tag, &bytes[start]));
    const Tries remainders = tries - (hn::ShiftRight<16>(tries * reciprocal) * hn::Set(try_tag, range));
    count += store_accepted(remainders, hn::RebindMask(try_tag, hn::BitCast(signed_tag, tries) < limit), draws + count);
  }
  return count;
}

std::size_t draw_half_word_vectors(std::span<const std::uint8_t> bytes, std::uint32_t range, std::uint32_t* draws) {
  constexpr hn::Rebind<std::uint16_t, decltype(try_tag)> half_tag;
  constexpr hn::Repartition<std::uint8_t, decltype(half_tag)> byte_tag;
  const Tries floor = hn::Set(try_tag, product_floor(range, 16));
  std::size_t count = 0;
  for (std::size_t start = 0; start < bytes.size(); start += 2 * tries_a_vector) {
    const Tries products =
        hn::PromoteTo(try_tag, hn::BitCast(half_tag, hn::LoadU(byte_tag, &bytes[start]))) * hn::Set(try_tag, range);
    const auto accepted = hn::Min(hn::And(products, hn::Set(try_tag, 0xffff)), floor) == floor;
    count += store_accepted(hn::ShiftRight<16>(products), accepted, draws + count);
  }
  return count;
}

void draw_vectors_in_place(const std::uint8_t* bytes, std::uint16_t range, HalfWordDraws& draws) {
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

std::size_t draw_bytes_singly(std::span<const std::uint8_t> bytes, std::uint32_t range, std::uint32_t* draws) {
  const std::uint32_t limit = byte_limit(range);
  const std::uint32_t reciprocal = hwy::DivCeil(half_word_values, range);
  std::size_t count = 0;
#pragma GCC unroll 8
  for (const std::uint32_t byte : bytes) {
    draws[count] = byte;
    count += byte < limit ? 1 : 0;
  }
  // The compiler makes vectors of this loop. Only a range of 1 has a reciprocal that needs more than 16 bits.
  for (std::uint32_t& draw : std::span(draws, count)) {
    const auto byte = static_cast<std::uint16_t>(draw);
    const auto quotient =
        static_cast<std::uint16_t>((std::uint32_t{byte} * static_cast<std::uint16_t>(reciprocal)) >> 16U);
    draw = range == 1 ? 0 : static_cast<std::uint16_t>(byte - (quotient * range));
  }
  return count;
}

template <class Bits>
std::size_t draw_products_singly(std::span<const std::uint8_t> bytes, std::uint32_t range, std::uint32_t* draws) {
  constexpr unsigned bit_count = 8 * sizeof(Bits);
  const std::uint32_t floor = product_floor(range, bit_count);
  std::size_t count = 0;
  for (std::size_t start = 0; start < bytes.size(); start += sizeof(Bits)) {
    Bits bits = 0;
    std::memcpy(&bits, &bytes[start], sizeof(Bits));
    const std::uint64_t product = std::uint64_t{bits} * range;
    draws[count] = static_cast<std::uint32_t>(product >> bit_count);
    count += static_cast<Bits>(product) >= floor ? 1 : 0;
  }
  return count;
}

void draw_singly_in_place(const std::uint8_t* bytes, std::uint16_t range, HalfWordDraws& draws) {
  const auto floor = static_cast<std::uint16_t>(product_floor(range, 16));
  std::memcpy(draws.data(), bytes, sizeof(draws));
  for (std::uint16_t& draw : draws) {
    const std::uint32_t product = std::uint32_t{draw} * range;
    draw = static_cast<std::uint16_t>(product) >= floor ? static_cast<std::uint16_t>(product >> 16U) : range;
  }
}

}  // namespace

std::size_t draw_in_bulk(Isa isa, std::span<const std::uint8_t> bytes, std::uint32_t range, std::uint32_t* draws) {
  if (range <= byte_values) {
    return LONGRUN_FOR_ISA(isa, draw_byte_vectors, draw_bytes_singly)(bytes, range, draws);
  }
  if (range < half_word_values) {
    return LONGRUN_FOR_ISA(isa, draw_half_word_vectors, draw_products_singly<std::uint16_t>)(bytes, range, draws);
  }
  return draw_products_singly<std::uint32_t>(bytes, range, draws);
}

void draw_half_words(Isa isa, std::span<const std::uint8_t, StreamBuffer::byte_count> bytes, std::uint16_t range,
                     HalfWordDraws& draws) {
  LONGRUN_FOR_ISA(isa, draw_vectors_in_place, draw_singly_in_place)(bytes.data(), range, draws);
}

}  // namespace longrun
#endif
