#include "games/slot/fast/lanes/lane_reels.hpp"

#include <cstring>
#include <span>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/slot/fast/lanes/lane_reels.cpp"
#include <hwy/foreach_target.h>

#include "games/slot/fast/lanes/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace longrun::slot::lanes::HWY_NAMESPACE {
namespace {

// One load takes this many rows from a strip.
constexpr std::size_t quad_rows = 4;
using Quads = std::array<Words, max_rows / quad_rows>;

template <std::size_t count, class TopOf>
HWY_INLINE void copy_quads(const Face* strips, std::size_t lanes, TopOf top_of, Quads& quads) {
#pragma GCC unroll 4
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    std::array<std::uint32_t, count> rows;
    std::memcpy(rows.data(), strips + top_of(lane), sizeof(rows));
    for (std::size_t quad = 0; quad < count; ++quad) {
      quads[quad][lane] = rows[quad];
    }
  }
  for (std::size_t quad = 0; quad < count; ++quad) {
    std::memset(&quads[quad][lanes], no_face, width * quad_rows);
  }
}

template <class TopOf>
HWY_INLINE void read_strips(const LaneReels::Tables& tables, std::size_t lanes, TopOf top_of, Quads& quads) {
  if (tables.rows <= quad_rows) {
    copy_quads<1>(tables.strips.data(), lanes, top_of, quads);
  } else if (tables.rows <= 2 * quad_rows) {
    copy_quads<2>(tables.strips.data(), lanes, top_of, quads);
  } else {
    copy_quads<3>(tables.strips.data(), lanes, top_of, quads);
  }
}

// Gives the top `landed` rows of a reel the faces of its strip. The others become blank, or else stay.
template <bool blanks_others>
void land(const LaneReels::Tables& tables, const Quads& quads, const Plane& landed, std::size_t reel, Batch& batch) {
  const std::size_t rows = tables.rows;
  const Face mystery = tables.mystery;
  for (std::size_t top = 0; top < rows; top += quad_rows) {
    const auto* const bytes = reinterpret_cast<const Face*>(quads[top / quad_rows].data());
    Plane* const cells = &batch.faces[(reel * rows) + top];
    for (std::size_t lane = 0, count = batch.count; lane < count; lane += width) {
      const auto put = [&](std::size_t row, Bytes face) HWY_ATTR {
        if (top + row < rows) {
          face = mystery == no_face ? face : hn::IfThenElse(face == each(mystery), load(batch.revealed, lane), face);
          const Bytes other = blanks_others ? each(no_face) : load(cells[row], lane);
          store(hn::IfThenElse(at_least(load(landed, lane), each(top + row + 1)), face, other), cells[row], lane);
        }
      };
      Bytes first = zeros();
      Bytes second = first;
      Bytes third = first;
      Bytes fourth = first;
      hn::LoadInterleaved4(ByteTag(), bytes + (lane * quad_rows), first, second, third, fourth);
      put(0, first);
      put(1, second);
      put(2, third);
      put(3, fourth);
    }
  }
}

void fill_reels(const LaneReels::Tables& tables, Batch& batch) {
  Quads quads;
  for (std::size_t reel = 0; reel < tables.reels; ++reel) {
    const Words& tops = batch.spins.tops[reel];
    read_strips(tables, batch.count, [&](std::size_t lane) { return tops[lane]; }, quads);
    land<true>(tables, quads, batch.spins.heights[reel], reel, batch);
  }
}

// From the top down, each cell that won is covered by moving all that is above it one row down.
void drop(std::span<Plane> cells, std::span<Plane> won, std::size_t count, Plane& gaps) {
  for (std::size_t lane = 0; lane < count; lane += width) {
    Bytes found = each(cells.size());
    for (std::size_t gone = 0; gone < cells.size(); ++gone) {
      const Flags stays = is_zero(load(won[gone], lane));
      store(zeros(), won[gone], lane);
      found += ones_where(stays);
      Bytes above = load(cells[0], lane);
      for (Plane& cell : cells.subspan(1, gone)) {
        const Bytes own = load(cell, lane);
        store(hn::IfThenElse(stays, own, above), cell, lane);
        above = own;
      }
    }
    store(found, gaps, lane);
  }
}

void tumble_reels(const LaneReels::Tables& tables, Batch& batch) {
  Quads quads;
  Plane gaps;
  for (std::size_t reel = 0; reel < tables.reels; ++reel) {
    const std::size_t top = reel * tables.rows;
    drop({&batch.faces[top], tables.rows}, {&batch.won[top], tables.rows}, batch.count, gaps);
    Words& tops = batch.spins.tops[reel];
    const auto raise = [&](std::size_t lane) { return tops[lane] = tops[batch.moved_from[lane]] - gaps[lane]; };
    read_strips(tables, batch.count, raise, quads);
    land<false>(tables, quads, gaps, reel, batch);
  }
}

void cover_reels(const LaneReels::Tables& tables, Batch& batch) {
  const Lookup expands(tables.expanding);
  const std::size_t rows = tables.rows;
  for (std::size_t top = 0; top < tables.reels * rows; top += rows) {
    for (std::size_t lane = 0; lane < batch.count; lane += width) {
      Bytes topmost = each(no_face);
      for (std::size_t cell = top + rows; cell-- > top;) {
        const Bytes face = load(batch.faces[cell], lane);
        topmost = hn::IfThenElse(is_zero(expands(face)), topmost, face);
      }
      for (std::size_t cell = top; cell < top + rows; ++cell) {
        const Bytes face = load(batch.faces[cell], lane);
        store(hn::IfThenElse(hn::Max(face, topmost) == each(no_face), face, topmost), batch.covered[cell], lane);
      }
    }
  }
}

}  // namespace
}  // namespace longrun::slot::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace longrun::slot::lanes {

LaneReels::LaneReels(const Faces& faces, Isa isa)
    : faces_(faces),
      isa_(isa),
      tables_{
          .reels = faces.reels, .rows = faces.rows, .expanding = faces.showing(faces.mode.expanding_wilds.symbols)} {
  const Mode& mode = faces.mode;
  if (mode.mystery.in_use()) {
    tables_.mystery = faces.of({.symbol = *mode.mystery.symbol});
  }
  const std::size_t lead = mode.tumble.in_use() ? (followed_tumbles + 1) * faces.rows : 0;
  for (const std::vector<Strip>& strips : mode.reels.sets) {
    for (std::size_t reel = 0; reel < strips.size(); ++reel) {
      const Strip& strip = strips[reel];
      std::array<Face, max_symbols> face_of{};
      for (const Symbol symbol : symbols_on(strip)) {
        face_of[symbol] = faces.on_strip(symbol, reel);
      }
      first_tops_.push_back(static_cast<std::uint32_t>(tables_.strips.size() + lead));
      for (std::size_t place = 0; place < lead + strip.size() + max_rows; ++place) {
        tables_.strips.push_back(face_of[strip.at(strip.size() - (lead % strip.size()), place)]);
      }
    }
  }
}

void LaneReels::fill(Batch& batch) const { LONGRUN_LANES_FOR_ISA(isa_, fill_reels)(tables_, batch); }

void LaneReels::tumble(Batch& batch) const { LONGRUN_LANES_FOR_ISA(isa_, tumble_reels)(tables_, batch); }

void LaneReels::cover(Batch& batch) const {
  batch.paying = batch.faces.data();
  if (faces_.mode.expanding_wilds.in_use()) {
    LONGRUN_LANES_FOR_ISA(isa_, cover_reels)(tables_, batch);
    batch.paying = batch.covered.data();
  }
}

}  // namespace longrun::slot::lanes
#endif
