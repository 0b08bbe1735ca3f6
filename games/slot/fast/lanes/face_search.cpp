#include "games/slot/fast/lanes/face_search.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/slot/fast/lanes/face_search.cpp"
#include <hwy/foreach_target.h>

#include "games/slot/fast/lanes/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace longrun::slot::lanes::HWY_NAMESPACE {
namespace {

void find_cells_in(const FaceTable& table, std::span<const Plane> window, std::size_t count,
                   std::vector<LaneCell>& found) {
  const Lookup look_up(table);
  std::array<std::uint64_t, 64> lanes_showing{};
  for (std::size_t lane = 0; lane < count; lane += width) {
    const std::uint64_t in_batch = count - lane < width ? (std::uint64_t{1} << (count - lane)) - 1 : UINT64_MAX;
    for (std::size_t first = 0; first < window.size(); first += lanes_showing.size()) {
      // Most cells show none, and are passed over without a branch.
      std::uint64_t cells = 0;
      for (std::size_t cell = std::min(lanes_showing.size(), window.size() - first); cell-- > 0;) {
        lanes_showing[cell] = bits_of(is_set(look_up(load(window[first + cell], lane)))) & in_batch;
        cells = (2 * cells) + (lanes_showing[cell] != 0 ? 1 : 0);
      }
      for (const std::size_t cell : SetBits{cells}) {
        for (const std::size_t place : SetBits{lanes_showing[cell]}) {
          found.push_back(
              {.lane = static_cast<std::uint16_t>(lane + place), .cell = static_cast<std::uint16_t>(first + cell)});
        }
      }
    }
  }
}

void find_last_faces_in(Face first, std::span<const Plane> window, const Plane& skipped, std::size_t count,
                        LaneBits& found) {
  for (std::size_t lane = 0; lane < count; lane += width) {
    // Adding 1 takes `no_face` round to 0.
    Bytes last = zeros();
    for (const Plane& cell : window) {
      last = hn::Max(last, load(cell, lane) + each(1));
    }
    store(hn::And(at_least(last, each(first + 1U)), is_zero(load(skipped, lane))), found, lane);
  }
}

void sift_counts_in(std::span<const FaceCount> counts, std::size_t rows, Batch& batch) {
  for (std::size_t lane = 0; lane < batch.count; lane += width) {
    Bytes found = zeros();
    for (const FaceCount& count : counts) {
      const Lookup look_up(count.table);
      const Bytes most_on_reel = each(count.by_reels ? 1 : rows);
      Bytes total = zeros();
      for (const std::size_t reel : count.reels) {
        Bytes on_reel = zeros();
        for (const Plane& cell : std::span(&batch.faces[reel * rows], rows)) {
          on_reel += look_up(load(cell, lane));
        }
        total += hn::Min(on_reel, most_on_reel);
      }
      found |= hn::IfThenElseZero(at_least(total, each(count.least)), each(count.bits));
    }
    store(found, batch.may_count, lane);
  }
}

void find_set_lanes(const Plane& plane, std::size_t count, LaneBits& found) {
  for (std::size_t lane = 0; lane < count; lane += width) {
    store(is_set(load(plane, lane)), found, lane);
  }
}

}  // namespace
}  // namespace longrun::slot::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace longrun::slot::lanes {

void find_cells(Isa isa, const FaceTable& table, std::span<const Plane> window, std::size_t count,
                std::vector<LaneCell>& found) {
  found.clear();
  LONGRUN_LANES_FOR_ISA(isa, find_cells_in)(table, window, count, found);
}

void find_last_faces(Isa isa, Face first, std::span<const Plane> window, const Plane& skipped, std::size_t count,
                     LaneBits& found) {
  LONGRUN_LANES_FOR_ISA(isa, find_last_faces_in)(first, window, skipped, count, found);
}

void sift_counts(Isa isa, std::span<const FaceCount> counts, std::size_t rows, Batch& batch) {
  LONGRUN_LANES_FOR_ISA(isa, sift_counts_in)(counts, rows, batch);
}

std::span<const std::uint16_t> list_set_lanes(Isa isa, const Plane& plane, std::size_t count, LaneList& list) {
  LaneBits bits{};
  LONGRUN_LANES_FOR_ISA(isa, find_set_lanes)(plane, count, bits);
  return list_lanes(bits, count, list);
}

}  // namespace longrun::slot::lanes
#endif
