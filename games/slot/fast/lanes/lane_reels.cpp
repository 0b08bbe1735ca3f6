#include "games/slot/fast/lanes/lane_reels.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/slot/fast/lanes/lane_reels.cpp"
#include <hwy/foreach_target.h>

#include "games/slot/fast/lanes/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace longrun::slot::lanes::HWY_NAMESPACE {
namespace {

// One load takes this many rows from a strip.
constexpr std::size_t quad_rows = 4;

// The passes over a reel of this height, which keep its cells in registers.
template <std::size_t rows>
struct ReelPasses {
  static constexpr std::size_t quad_count = (rows + quad_rows - 1) / quad_rows;
  using Quads = std::array<Words, quad_count>;
  using Column = std::array<Bytes, rows>;

  static void fill(const LaneReels::Tables& tables, std::size_t reel, Batch& batch) {
    land<true>(tables, batch.spins.heights[reel], reel, batch);
  }

  static void tumble(const LaneReels::Tables& tables, std::size_t reel, Batch& batch) {
    Plane gaps;
    const std::size_t count = batch.count;
    drop(&batch.faces[reel * rows], &batch.won[reel * rows], count, gaps);
    if (tables.short_strips.empty()) {
      Words& tops = batch.spins.tops[reel];
      for (std::size_t lane = 0; lane < count; ++lane) {
        tops[lane] = tops[batch.moved_from[lane]] - gaps[lane];
      }
    } else {
      const Bytes size = each(tables.short_strips[reel].size);
      for (std::size_t lane = 0; lane < count; lane += width) {
        const Bytes stops = load(batch.spins.stops[reel], lane);
        const Bytes rise = load(gaps, lane);
        store(stops - rise + hn::IfThenZeroElse(at_least(stops, rise), size), batch.spins.stops[reel], lane);
      }
    }
    land<false>(tables, gaps, reel, batch);
  }

  // From the top down, each cell that won is covered by moving all that is above it one row down.
  static HWY_INLINE void drop(Plane* cells, Plane* won, std::size_t count, Plane& gaps) {
    for (std::size_t lane = 0; lane < count; lane += width) {
      Column column;
      Bytes found = each(rows);
#pragma GCC unroll 12
      for (std::size_t gone = 0; gone < rows; ++gone) {
        column[gone] = load(cells[gone], lane);
        const Flags stays = is_zero(load(won[gone], lane));
        store(zeros(), won[gone], lane);
        found += ones_where(stays);
        for (std::size_t row = gone; row > 0; --row) {
          column[row] = hn::IfThenElse(stays, column[row], column[row - 1]);
        }
      }
      for (std::size_t row = 0; row < rows; ++row) {
        store(column[row], cells[row], lane);
      }
      store(found, gaps, lane);
    }
  }

  // Gives the top `landed` rows of a reel the faces of its strip. The others become blank, or else stay.
  template <bool blanks_others>
  static HWY_INLINE void land(const LaneReels::Tables& tables, const Plane& landed, std::size_t reel, Batch& batch) {
    const std::size_t count = batch.count;
    const ByteList* const strip = tables.short_strips.empty() ? nullptr : &tables.short_strips[reel];
    Quads quads;
    if (strip == nullptr) {
      copy_quads(tables.strips.data(), batch.spins.tops[reel], count, quads);
    }
    const Face mystery = tables.mystery;
    const bool is_whole = blanks_others && tables.is_full;
    Plane* const cells = &batch.faces[reel * rows];
    for (std::size_t lane = 0; lane < count; lane += width) {
      Column column =
          strip != nullptr ? look_up_from<rows>(*strip, load(batch.spins.stops[reel], lane)) : column_in(quads, lane);
      if (mystery != no_face) {
        for (Bytes& face : column) {
          face = hn::IfThenElse(face == each(mystery), load(batch.revealed, lane), face);
        }
      }
      if (!is_whole) {
        Bytes to_land = load(landed, lane);
        for (std::size_t row = 0; row < rows; ++row) {
          column[row] =
              hn::IfThenElse(is_zero(to_land), blanks_others ? each(no_face) : load(cells[row], lane), column[row]);
          to_land = hn::SaturatedSub(to_land, each(1));
        }
      }
      for (std::size_t row = 0; row < rows; ++row) {
        store(column[row], cells[row], lane);
      }
    }
  }

  static void copy_quads(const Face* strips, const Words& tops, std::size_t count, Quads& quads) {
#pragma GCC unroll 4
    for (std::size_t lane = 0; lane < count; ++lane) {
      std::array<std::uint32_t, quad_count> shown;
      std::memcpy(shown.data(), strips + tops[lane], sizeof(shown));
      for (std::size_t quad = 0; quad < quad_count; ++quad) {
        quads[quad][lane] = shown[quad];
      }
    }
    for (Words& quad : quads) {
      std::memset(&quad[count], no_face, width * quad_rows);
    }
  }

  static HWY_INLINE Column column_in(const Quads& quads, std::size_t lane) {
    std::array<Bytes, quad_count * quad_rows> shown;
    for (std::size_t top = 0; top < rows; top += quad_rows) {
      hn::LoadInterleaved4(ByteTag(), reinterpret_cast<const Face*>(&quads[top / quad_rows][lane]), shown[top],
                           shown[top + 1], shown[top + 2], shown[top + 3]);
    }
    Column column;
    for (std::size_t row = 0; row < rows; ++row) {
      column[row] = shown[row];
    }
    return column;
  }
};

template <std::size_t rows = 1>
void land_reels(const LaneReels::Tables& tables, bool tumbles, Batch& batch) {
  if constexpr (rows < max_rows) {
    if (tables.rows != rows) {
      land_reels<rows + 1>(tables, tumbles, batch);
      return;
    }
  }
  for (std::size_t reel = 0; reel < tables.reels; ++reel) {
    (tumbles ? ReelPasses<rows>::tumble : ReelPasses<rows>::fill)(tables, reel, batch);
  }
}

void fill_reels(const LaneReels::Tables& tables, Batch& batch) { land_reels(tables, false, batch); }
void tumble_reels(const LaneReels::Tables& tables, Batch& batch) { land_reels(tables, true, batch); }

void stick_wilds(const LaneReels::Tables& tables, Batch& batch, Batch::Planes& stuck) {
  const Lookup sticks(tables.sticky);
  for (std::size_t cell = 0; cell < tables.reels * tables.rows; ++cell) {
    for (std::size_t lane = 0, count = batch.count; lane < count; lane += width) {
      const Bytes before = load(stuck[cell], lane);
      const Bytes shown = hn::IfThenElse(before == each(no_face), load(batch.faces[cell], lane), before);
      store(shown, batch.faces[cell], lane);
      store(shown | ones_where(is_zero(sticks(shown))), stuck[cell], lane);
    }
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
      tables_{.reels = faces.reels,
              .rows = faces.rows,
              .is_full = faces.is_full,
              .expanding = faces.showing(faces.mode.expanding_wilds.symbols),
              .sticky = faces.showing(faces.mode.sticky_wilds.symbols)} {
  const Mode& mode = faces.mode;
  if (mode.mystery.in_use()) {
    tables_.mystery = faces.of({.symbol = *mode.mystery.symbol});
  }
  const std::size_t lead = mode.tumble.in_use() ? (followed_tumbles + 1) * faces.rows : 0;
  const bool are_short = mode.reels.sets.size() == 1 && std::ranges::all_of(mode.reels.sets[0], [](const Strip& strip) {
                           return strip.size() <= ByteList::max_size;
                         });
  for (const std::vector<Strip>& strips : mode.reels.sets) {
    for (std::size_t reel = 0; reel < strips.size(); ++reel) {
      const Strip& strip = strips[reel];
      std::array<Face, max_symbols> face_of{};
      for (const Symbol symbol : symbols_on(strip)) {
        face_of[symbol] = faces.on_strip(symbol, reel);
      }
      if (are_short) {
        first_tops_.push_back(0);
        ByteList& list = tables_.short_strips.emplace_back(ByteList{.size = hwy::RoundUpTo(faces.rows, strip.size())});
        for (std::size_t place = 0; place < list.size + faces.rows; ++place) {
          list.bytes[place] = face_of[strip.at(0, place)];
        }
        continue;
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

void LaneReels::stick(Batch& batch, Batch::Planes& stuck) const {
  LONGRUN_LANES_FOR_ISA(isa_, stick_wilds)(tables_, batch, stuck);
}

void LaneReels::cover(Batch& batch) const {
  batch.paying = batch.faces.data();
  if (faces_.mode.expanding_wilds.in_use()) {
    LONGRUN_LANES_FOR_ISA(isa_, cover_reels)(tables_, batch);
    batch.paying = batch.covered.data();
  }
}

}  // namespace longrun::slot::lanes
#endif
