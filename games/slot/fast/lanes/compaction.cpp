#include "games/slot/fast/lanes/compaction.hpp"

#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/slot/fast/lanes/compaction.cpp"
#include <hwy/foreach_target.h>

#include "games/slot/fast/lanes/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace longrun::slot::lanes::HWY_NAMESPACE {
namespace {

void choose_vectors(std::span<Plane* const> sieves, std::size_t count, Plane& open, LaneBits& kept) {
  for (std::size_t lane = 0; lane < count; lane += width) {
    Bytes found = zeros();
    for (const Plane* const sieve : sieves) {
      found |= load(*sieve, lane);
    }
    found = hn::Min(found, load(open, lane));
    store(found, open, lane);
    store(is_set(found), kept, lane);
  }
}

#if LONGRUN_VECTOR_TARGET
// One shuffle moves 16 lanes. What it writes past the kept ones has been read already.
void compact_planes(const LaneBits& kept, std::size_t count, std::span<const std::span<Plane>> planes) {
  static constexpr BitPlaces<std::uint8_t> table;
  constexpr std::size_t piece = 16;
  constexpr hn::FixedTag<std::uint8_t, piece> tag;
  // The shuffles are all made first, as a load of bytes that were just stored in two parts has to wait.
  alignas(piece) std::array<std::uint8_t, batch_lanes> shuffles;
  std::array<std::size_t, (batch_lanes / piece) + 1> starts;
  starts[0] = 0;
  for (std::size_t lane = 0; lane < count; lane += piece) {
    const std::size_t low = kept[lane / 8];
    const std::size_t high = kept[(lane / 8) + 1];
    std::uint64_t later = 0;
    std::memcpy(&later, table.places[high].data(), sizeof(later));
    later += 0x0808080808080808;
    std::memset(&shuffles[lane], 0, piece);
    std::memcpy(&shuffles[lane], table.places[low].data(), sizeof(later));
    std::memcpy(&shuffles[lane + static_cast<std::size_t>(std::popcount(low))], &later, sizeof(later));
    starts[(lane / piece) + 1] = starts[lane / piece] + static_cast<std::size_t>(std::popcount(low | (high << 8U)));
  }
  for (const std::span<Plane> run : planes) {
    for (std::size_t lane = 0; lane < count; lane += piece) {
      const auto shuffle = hn::Load(tag, &shuffles[lane]);
      const std::size_t start = starts[lane / piece];
#pragma GCC unroll 4
      for (Plane& plane : run) {
        hn::StoreU(hn::TableLookupBytes(hn::Load(tag, &plane[lane]), shuffle), tag, &plane[start]);
      }
    }
  }
}
#else
void compact_planes(const LaneBits& kept, std::size_t count, std::span<const std::span<Plane>> planes) {
  LaneList list;
  const std::span<const std::uint16_t> lanes = list_lanes(kept, count, list);
  for (const std::span<Plane> run : planes) {
    for (Plane& plane : run) {
      for (std::size_t place = 0; place < lanes.size(); ++place) {
        plane[place] = plane[lanes[place]];
      }
    }
  }
}
#endif

}  // namespace
}  // namespace longrun::slot::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace longrun::slot::lanes {

void choose_lanes(Isa isa, std::span<Plane* const> sieves, std::size_t count, Plane& open, LaneBits& kept) {
  LONGRUN_LANES_FOR_ISA(isa, choose_vectors)(sieves, count, open, kept);
}

void compact(Isa isa, const LaneBits& kept, std::size_t count, std::span<const std::span<Plane>> planes) {
  LONGRUN_LANES_FOR_ISA(isa, compact_planes)(kept, count, planes);
}

}  // namespace longrun::slot::lanes
#endif
