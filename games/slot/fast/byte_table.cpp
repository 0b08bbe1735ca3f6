// A byte shuffle looks up a slice of 16 entries, and each lane keeps the answer from the slice that its key is in.

#include "games/slot/fast/byte_table.hpp"

#include <span>

#include "engine/random/rejection.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/slot/fast/byte_table.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engine/random/dispatch.hpp"

#if LONGRUN_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace longrun::slot::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void look_up_vectors(std::span<const std::uint8_t> table, const SpinBytes& keys, SpinBytes& values) {
  constexpr hn::ScalableTag<std::uint8_t> tag;
  constexpr std::size_t lanes = hn::MaxLanes(tag);
  // This many vectors share each load of a slice.
  constexpr std::size_t together = 4;
  using Vectors = std::array<hn::Vec<decltype(tag)>, together>;
  for (std::size_t start = 0; start < batch_spins; start += together * lanes) {
    // g++ cannot default-construct an array of NEON vectors.
    const auto zero = hn::Zero(tag);
    Vectors places{zero, zero, zero, zero};
    Vectors slices = places;
    Vectors found = places;
    for (std::size_t i = 0; i < together; ++i) {
      const auto key = hn::LoadU(tag, &keys[start + (i * lanes)]);
      places[i] = hn::And(key, hn::Set(tag, ByteTable::slice_size - 1));
      slices[i] = hn::Xor(key, places[i]);
      found[i] = hn::TableLookupBytes(hn::LoadDup128(tag, table.data()), places[i]);
    }
    auto firsts = hn::Zero(tag);
    for (std::size_t first = ByteTable::slice_size; first < table.size(); first += ByteTable::slice_size) {
      const auto slice = hn::LoadDup128(tag, &table[first]);
      firsts += hn::Set(tag, ByteTable::slice_size);
      for (std::size_t i = 0; i < together; ++i) {
        found[i] = hn::IfThenElse(slices[i] == firsts, hn::TableLookupBytes(slice, places[i]), found[i]);
      }
    }
    for (std::size_t i = 0; i < together; ++i) {
      hn::StoreU(found[i], tag, &values[start + (i * lanes)]);
    }
  }
}

}  // namespace longrun::slot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace longrun::slot {
namespace {

template <class Keys>
void look_up_singly(std::span<const std::uint8_t> table, const Keys& keys, SpinBytes& values) {
#pragma GCC unroll 8
  for (std::size_t spin = 0; spin < batch_spins; ++spin) {
    values[spin] = table[keys[spin]];
  }
}

}  // namespace

ByteTable::ByteTable(std::size_t size, const std::function<std::size_t(std::size_t key)>& value_of)
    : values_(hwy::RoundUpTo(size, slice_size)) {
  for (std::size_t key = 0; key < size; ++key) {
    values_[key] = static_cast<std::uint8_t>(value_of(key));
  }
}

void ByteTable::look_up(Isa isa, const SpinBytes& keys, SpinBytes& values) const {
  LONGRUN_FOR_ISA(isa, look_up_vectors, look_up_singly<SpinBytes>)(values_, keys, values);
}

void ByteTable::look_up(Isa isa, const ReelStops& keys, SpinBytes& values) const {
  if (values_.size() <= byte_values) {
    look_up(isa, keys.low_bytes, values);
  } else {
    look_up_singly(values_, keys.stops, values);
  }
}

}  // namespace longrun::slot
#endif
