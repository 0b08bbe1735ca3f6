#include "games/slot/fast/lanes/face_search.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/slot/fast/lanes/face_search.cpp"
#include <hwy/foreach_target.h>

#include "games/slot/fast/lanes/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace longrun::slot::lanes::HWY_NAMESPACE {
namespace {

void find_cells_in(const SoughtFaces& sought, const Batch& batch, std::vector<LaneCell>& found) {
  const Lookup look_up(sought.table);
  const std::size_t count = batch.count;
  // Each lane gets a bit for each of 16 cells, so that the many lanes that show none cost no branch.
  for (std::size_t first = 0; first < sought.planes.size(); first += 16) {
    const std::span planes =
        std::span(sought.planes).subspan(first, std::min<std::size_t>(16, sought.planes.size() - first));
    std::array<Plane, 2> showing;
    LaneBits bits{};
    for (std::size_t lane = 0; lane < count; lane += width) {
      Bytes any = zeros();
      for (std::size_t byte = 0; byte < showing.size(); ++byte) {
        Bytes shown = zeros();
        for (std::size_t cell = std::min(planes.size(), 8 * (byte + 1)); cell-- > 8 * byte;) {
          shown += shown + look_up(load(batch.faces[planes[cell]], lane));
        }
        store(shown, showing[byte], lane);
        any |= shown;
      }
      store(is_set(any), bits, lane);
    }
    LaneList list;
    for (const std::uint16_t lane : list_lanes(bits, count, list)) {
      for (const std::size_t cell : SetBits{showing[0][lane] + (std::uint64_t{showing[1][lane]} << 8U)}) {
        LaneCell& added = found.emplace_back();
        added.lane = lane;
        added.cell = static_cast<std::uint16_t>(planes[cell]);
      }
    }
  }
}

void sum_cells_in(const SoughtFaces& sought, Face first, const Batch& batch, Plane& sums) {
  const Lookup look_up(sought.table);
  for (std::size_t lane = 0; lane < batch.count; lane += width) {
    const Flags is_summed = is_zero(load(batch.goes_on, lane));
    Bytes sum = zeros();
    if (!hn::AllFalse(ByteTag(), is_summed)) {
      for (const std::size_t plane : sought.planes) {
        sum = hn::SaturatedAdd(sum, look_up(hn::SaturatedSub(load(batch.faces[plane], lane), each(first))));
      }
    }
    store(hn::IfThenElseZero(is_summed, sum), sums, lane);
  }
}

void count_reels_in(const FaceTable& table, const Plane& wanted, std::span<const Plane> window, std::size_t rows,
                    std::size_t count, Plane& reels) {
  const Lookup look_up(table);
  for (std::size_t lane = 0; lane < count; lane += width) {
    Bytes total = zeros();
    for (std::size_t top = 0; top < window.size(); top += rows) {
      Bytes shows = zeros();
      for (const Plane& cell : window.subspan(top, rows)) {
        shows |= ones_where(look_up(load(cell, lane)) == load(wanted, lane));
      }
      total -= shows;
    }
    store(total, reels, lane);
  }
}

void sift_count(const FaceCount& count, std::size_t rows, Batch& batch) {
  const Lookup look_up(count.table);
  const Bytes most_on_reel = each(count.by_reels ? 1 : rows);
  for (std::size_t lane = 0; lane < batch.count; lane += turn_lanes) {
    Turn total = turn_of_zeros();
    for (const std::size_t reel : count.reels) {
      Turn on_reel = turn_of_zeros();
      for (const Plane& cell : std::span(&batch.faces[reel * rows], rows)) {
        for (std::size_t part = 0; part < turn_vectors; ++part) {
          on_reel[part] += look_up(load(cell, lane + (part * width)));
        }
      }
      for (std::size_t part = 0; part < turn_vectors; ++part) {
        total[part] += hn::Min(on_reel[part], most_on_reel);
      }
    }
    for (std::size_t part = 0; part < turn_vectors; ++part) {
      const Bytes bits = hn::IfThenElseZero(at_least(total[part], each(count.least)), each(count.bits));
      store(load(batch.may_count, lane + (part * width)) | bits, batch.may_count, lane + (part * width));
    }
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

void find_cells(Isa isa, const SoughtFaces& sought, const Batch& batch, std::vector<LaneCell>& found) {
  found.clear();
  LONGRUN_LANES_FOR_ISA(isa, find_cells_in)(sought, batch, found);
}

void sum_cells(Isa isa, const SoughtFaces& sought, Face first, const Batch& batch, Plane& sums) {
  LONGRUN_LANES_FOR_ISA(isa, sum_cells_in)(sought, first, batch, sums);
}

void count_reels_showing(Isa isa, const FaceTable& table, const Plane& wanted, std::span<const Plane> window,
                         std::size_t rows, std::size_t count, Plane& reels) {
  LONGRUN_LANES_FOR_ISA(isa, count_reels_in)(table, wanted, window, rows, count, reels);
}

void sift_counts(Isa isa, std::span<const FaceCount> counts, std::size_t rows, Batch& batch) {
  std::fill_n(batch.may_count.begin(), batch.count, 0);
  for (const FaceCount& count : counts) {
    LONGRUN_LANES_FOR_ISA(isa, sift_count)(count, rows, batch);
  }
}

std::span<const std::uint16_t> list_set_lanes(Isa isa, const Plane& plane, std::size_t count, LaneList& list) {
  LaneBits bits{};
  LONGRUN_LANES_FOR_ISA(isa, find_set_lanes)(plane, count, bits);
  return list_lanes(bits, count, list);
}

}  // namespace longrun::slot::lanes
#endif
