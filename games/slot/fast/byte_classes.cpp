// Counts bytes by class. Each bit of the class is looked up by byte shuffle and becomes a 64-bit mask of bytes;
// population counts of the masks' intersections then give every class at once.

#include "games/slot/fast/byte_classes.hpp"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/slot/fast/byte_classes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engine/random/dispatch.hpp"

#if LONGRUN_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace longrun::slot::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<std::uint8_t> d8;
using Bytes = hn::Vec<decltype(d8)>;
constexpr std::size_t width = hn::MaxLanes(d8);
constexpr std::size_t group = 64;

HWY_INLINE std::uint64_t bits_of(hn::Mask<decltype(d8)> mask) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(d8, mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

template <std::size_t plane_count>
std::uint64_t count_groups(const ByteClasses& classes, std::span<const std::uint8_t> bytes, ClassCounts& counts) {
  constexpr std::size_t subset_count = std::size_t{1} << plane_count;
  HWY_ALIGN static constexpr std::array<std::uint8_t, 16> bit_of_nibble{1, 2, 4, 8, 16, 32, 64, 128,
                                                                        1, 2, 4, 8, 16, 32, 64, 128};
  const Bytes bit_table = hn::LoadDup128(d8, bit_of_nibble.data());
  const Bytes last_accepted = hn::Set(d8, static_cast<std::uint8_t>(classes.limit - 1));
  std::array<Bytes, plane_count> lower{};
  std::array<Bytes, plane_count> upper{};
  for (std::size_t plane = 0; plane < plane_count; ++plane) {
    lower[plane] = hn::LoadDup128(d8, classes.planes[plane][0].data());
    upper[plane] = hn::LoadDup128(d8, classes.planes[plane][1].data());
  }

  // For each subset of the class bits, the accepted bytes that have at least those bits.
  std::array<std::uint64_t, subset_count> having{};
  for (std::size_t start = 0; start < bytes.size(); start += group) {
    std::array<std::uint64_t, subset_count> masks{};
#pragma GCC unroll 4
    for (std::size_t offset = 0; offset < group; offset += width) {
      const Bytes byte = hn::LoadU(d8, &bytes[start + offset]);
      const Bytes in_lower = hn::And(byte, hn::Set(d8, 0x8f));
      const Bytes in_upper = hn::Xor(in_lower, hn::Set(d8, 0x80));
      const Bytes bit = hn::TableLookupBytes(bit_table, hn::ShiftRight<4>(byte));
      masks[0] |= bits_of(hn::Min(byte, last_accepted) == byte) << offset;
#pragma GCC unroll 4
      for (std::size_t plane = 0; plane < plane_count; ++plane) {
        const Bytes row =
            hn::Or(hn::TableLookupBytesOr0(lower[plane], in_lower), hn::TableLookupBytesOr0(upper[plane], in_upper));
        masks[std::size_t{1} << plane] |= bits_of(hn::TestBit(row, bit)) << offset;
      }
    }
#pragma GCC unroll 16
    for (std::size_t subset = 0; subset < subset_count; ++subset) {
      if (const std::size_t rest = subset & (subset - 1); rest != 0) {
        masks[subset] = masks[rest] & masks[subset - rest];
      }
      having[subset] += static_cast<std::uint64_t>(__builtin_popcountll(masks[subset]));
    }
  }

  // Inclusion and exclusion turn "at least these bits" into "just these bits".
  const std::uint64_t accepted = having[0];
  for (std::size_t bit = 1; bit < subset_count; bit *= 2) {
    for (std::size_t subset = 0; subset < subset_count; ++subset) {
      having[subset] -= (subset & bit) == 0 ? having[subset | bit] : 0;
    }
  }
  for (std::size_t subset = 0; subset < subset_count; ++subset) {
    counts[subset] += having[subset];
  }
  return accepted;
}

}  // namespace

std::uint64_t count_vectors(const ByteClasses& classes, std::span<const std::uint8_t> bytes, ClassCounts& counts) {
  return classes.planes.size() == 3 ? count_groups<3>(classes, bytes, counts) : count_groups<4>(classes, bytes, counts);
}

}  // namespace longrun::slot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace longrun::slot {
namespace {

constexpr std::size_t fewest_planes = 3;
// With more, the 2^planes population counts cost more than a histogram.
constexpr std::size_t max_planes = 4;
constexpr std::size_t bytes_in_mask = 64;

std::uint64_t count_singly(const ByteClasses& classes, std::span<const std::uint8_t> bytes, ClassCounts& counts) {
  std::uint64_t accepted = 0;
  for (const std::uint8_t byte : bytes) {
    const std::uint64_t is_accepted = byte < classes.limit ? 1 : 0;
    counts[classes.of_byte[byte]] += is_accepted;
    accepted += is_accepted;
  }
  return accepted;
}

// Counting byte values spreads the increments over many counters, so they seldom wait for each other.
std::uint64_t count_by_histogram(const ByteClasses& classes, std::span<const std::uint8_t> bytes, ClassCounts& counts) {
  std::array<std::uint32_t, 256> histogram{};
#pragma GCC unroll 8
  for (const std::uint8_t byte : bytes) {
    ++histogram[byte];
  }
  std::uint64_t accepted = 0;
  for (std::size_t byte = 0; byte < classes.limit; ++byte) {
    counts[classes.of_byte[byte]] += histogram[byte];
    accepted += histogram[byte];
  }
  return accepted;
}

}  // namespace

ByteClasses::ByteClasses(const std::vector<std::uint8_t>& class_of_byte) : limit(class_of_byte.size()) {
  std::ranges::copy(class_of_byte, of_byte.begin());
  planes.resize(std::max(fewest_planes, static_cast<std::size_t>(std::bit_width(std::ranges::max(of_byte)))));
  for (std::size_t plane = 0; plane < planes.size(); ++plane) {
    for (std::size_t byte = 0; byte < limit; ++byte) {
      const unsigned bit = (unsigned{of_byte[byte]} >> plane) & 1U;
      planes[plane][byte / 128][byte % 16] |= static_cast<std::uint8_t>(bit << (byte / 16 % 8));
    }
  }
}

std::uint64_t count_classes(Isa isa, const ByteClasses& classes, std::span<const std::uint8_t> bytes,
                            ClassCounts& counts) {
  const auto count_bulk =
      LONGRUN_FOR_ISA(classes.planes.size() <= max_planes ? isa : Isa::scalar, count_vectors, count_by_histogram);
  const std::size_t bulk = bytes.size() - (bytes.size() % bytes_in_mask);
  const std::uint64_t accepted = bulk > 0 ? count_bulk(classes, bytes.first(bulk), counts) : 0;
  return accepted + count_singly(classes, bytes.subspan(bulk), counts);
}

}  // namespace longrun::slot
#endif
