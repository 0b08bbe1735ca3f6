// Fills and tumbles the windows of a batch, a track at a time.
//
// passes.cpp reads this file once for each instruction set.

#include <cstring>

#include "games/slot/fast/lanes/passes.hpp"
#include "games/slot/fast/lanes/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace longrun::slot::lanes::HWY_NAMESPACE {

/// One load takes this many rows from a strip.
inline constexpr std::size_t quad_rows = 4;
using Quads = std::array<Words, max_rows / quad_rows>;

template <std::size_t quad_count>
HWY_NOINLINE void copy_quads(const Symbol* strips, const Words& tops, std::size_t count, Quads& quads) {
#pragma GCC unroll 4
  for (std::size_t lane = 0; lane < count; ++lane) {
    std::array<std::uint32_t, quad_count> shown;
    std::memcpy(shown.data(), strips + tops[lane], sizeof(shown));
    for (std::size_t quad = 0; quad < quad_count; ++quad) {
      quads[quad][lane] = shown[quad];
    }
  }
  for (Words& quad : std::span(quads).first(quad_count)) {
    std::memset(&quad[count], no_symbol, width * quad_rows);
  }
}

/// The passes over a track of this size, which keep its cells in registers.
template <std::size_t rows>
struct ReelPasses {
  static constexpr std::size_t quad_count = (rows + quad_rows - 1) / quad_rows;
  using Column = std::array<Bytes, rows>;

  static HWY_INLINE std::array<Plane*, rows> planes_of(const Track& track, Plane* window) {
    std::array<Plane*, rows> planes;
    for (std::size_t row = 0; row < rows; ++row) {
      planes[row] = window + track.cells[row];
    }
    return planes;
  }

  // From the top down, each cell that won is covered by moving all that is above it one row down. The gaps are 0.
  static void drop(const Track& track, Plane* window, bool clears_won, Batch& batch, Plane& gaps) {
    const std::array cells = planes_of(track, window);
    const std::array won = planes_of(track, batch.won.data());
    const Bytes kept = each(clears_won ? 0 : UINT8_MAX);
    for (std::size_t lane = 0, count = batch.count; lane < count; lane += width) {
      Column column;
      Bytes found = each(rows);
#pragma GCC unroll 12
      for (std::size_t gone = 0; gone < rows; ++gone) {
        column[gone] = load(*cells[gone], lane);
        const Bytes has_won = load(*won[gone], lane);
        const Flags stays = is_zero(has_won);
        store(has_won & kept, *won[gone], lane);
        found += ones_where(stays);
        for (std::size_t row = gone; row > 0; --row) {
          column[row] = hn::IfThenElse(stays, column[row], column[row - 1]);
        }
        column[0] = hn::IfThenElseZero(stays, column[0]);
      }
      for (std::size_t row = 0; row < rows; ++row) {
        store(column[row], *cells[row], lane);
      }
      store(found, gaps, lane);
    }
  }

  // Gives the first `landed` cells of a track the symbols of a strip, and the others stay. If that is null, all land.
  static void land(const Strips& strips, std::size_t track, std::size_t short_strip, const Plane* landed,
                   Batch& batch) {
    const std::size_t count = batch.count;
    const ByteTable* const strip = strips.short_strips.empty() ? nullptr : &strips.short_strips[short_strip];
    const Plane* const stops = strip != nullptr ? &batch.stops[track] : nullptr;
    Quads quads;
    if (strip == nullptr) {
      copy_quads<quad_count>(strips.joined.data(), batch.tops[track], count, quads);
    }
    const Symbol mystery = strips.mystery;
    const std::array cells = planes_of(strips.tracks[track], batch.cells.data());
    // With one lane at a time, the tests in the loop below would take as long as its work.
    if (width == 1 && strip != nullptr && mystery == no_symbol && landed == nullptr) {
      for (std::size_t lane = 0; lane < count; ++lane) {
        const Column column = column_at(*strip, load(*stops, lane));
        for (std::size_t row = 0; row < rows; ++row) {
          store(column[row], *cells[row], lane);
        }
      }
      return;
    }
    for (std::size_t lane = 0; lane < count; lane += width) {
      Column column = strip != nullptr ? column_at(*strip, load(*stops, lane)) : column_in(quads, lane);
      if (mystery != no_symbol) {
        for (Bytes& symbol : column) {
          symbol = hn::IfThenElse(symbol == each(mystery), load(batch.revealed, lane), symbol);
        }
      }
      if (landed != nullptr) {
        Bytes to_land = load(*landed, lane);
        for (std::size_t row = 0; row < rows; ++row) {
          column[row] = hn::IfThenElse(is_zero(to_land), load(*cells[row], lane), column[row]);
          to_land = hn::SaturatedSub(to_land, each(1));
        }
      }
      for (std::size_t row = 0; row < rows; ++row) {
        store(column[row], *cells[row], lane);
      }
    }
  }

  static HWY_INLINE Column column_at(const ByteTable& strip, Bytes stops) {
    const auto pairs = look_up_from<(rows + 1) / 2>(strip, stops);
    Column column;
    for (std::size_t row = 0; row < rows; ++row) {
      column[row] = row % 2 == 0 ? pairs[row / 2] & each(0x0f) : hn::ShiftRight<4>(pairs[row / 2]);
    }
    return column;
  }

  static HWY_INLINE Column column_in(const Quads& quads, std::size_t lane) {
    std::array<Bytes, quad_count * quad_rows> shown;
    for (std::size_t top = 0; top < rows; top += quad_rows) {
      hn::LoadInterleaved4(ByteTag(), reinterpret_cast<const Symbol*>(&quads[top / quad_rows][lane]), shown[top],
                           shown[top + 1], shown[top + 2], shown[top + 3]);
    }
    Column column;
    for (std::size_t row = 0; row < rows; ++row) {
      column[row] = shown[row];
    }
    return column;
  }
};

struct ReelFunctions {
  decltype(&ReelPasses<1>::drop) drop;
  decltype(&ReelPasses<1>::land) land;
};

template <std::size_t... fewer>
ReelFunctions reel_functions(std::size_t rows, std::index_sequence<fewer...> /*heights*/) {
  return std::array{ReelFunctions{&ReelPasses<fewer + 1>::drop, &ReelPasses<fewer + 1>::land}...}[rows - 1];
}

inline void fill_reels(const Strips& strips, Batch& batch) {
  for (std::size_t number = 0; number < strips.tracks.size(); ++number) {
    const Track& track = strips.tracks[number];
    const Plane* const heights = number < batch.heights.size() ? &batch.heights[number] : nullptr;
    for (std::size_t row = 0; heights != nullptr && row < track.size; ++row) {
      std::memset(batch.cells[track.cells[row]].data(), no_symbol, batch.count);
    }
    if (!track.is_independent) {
      reel_functions(track.size, std::make_index_sequence<max_rows>())
          .land(strips, number, track.strip, heights, batch);
    }
  }
}

inline void tumble_reels(const Strips& strips, Batch& batch) {
  const std::size_t count = batch.count;
  for (std::size_t number = 0; number < strips.tracks.size(); ++number) {
    const Track& track = strips.tracks[number];
    const ReelFunctions passes = reel_functions(track.size, std::make_index_sequence<max_rows>());
    Plane& gaps = batch.gaps[number];
    for (std::size_t first = 0; first < batch.carried.size(); first += batch.cells.size()) {
      passes.drop(track, &batch.carried[first], false, batch, gaps);
    }
    passes.drop(track, batch.cells.data(), true, batch, gaps);
    if (track.is_independent) {
      continue;
    }
    if (strips.short_strips.empty()) {
      Words& tops = batch.tops[number];
      for (std::size_t lane = 0; lane < count; ++lane) {
        tops[lane] = tops[batch.moved_from[lane]] - gaps[lane];
      }
    } else {
      const Bytes size = each(strips.short_strips[track.refill].size);
      Plane& all_stops = batch.stops[number];
      for (std::size_t lane = 0; lane < count; lane += width) {
        const Bytes stops = load(all_stops, lane);
        const Bytes rise = load(gaps, lane);
        store(stops - rise + hn::IfThenZeroElse(at_least(stops, rise), size), all_stops, lane);
      }
    }
    passes.land(strips, number, track.refill, &gaps, batch);
  }
}

}  // namespace longrun::slot::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
