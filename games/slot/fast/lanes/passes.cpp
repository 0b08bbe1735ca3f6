#include "games/slot/fast/lanes/passes.hpp"

#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/slot/fast/lanes/passes.cpp"
#include <hwy/foreach_target.h>

#include "games/slot/fast/lanes/draw_passes-inl.hpp"
#include "games/slot/fast/lanes/reel_passes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace longrun::slot::lanes::HWY_NAMESPACE {
namespace {

#if LONGRUN_VECTOR_TARGET
// A bit for each lane, from the lowest of the first byte.
using LaneBits = std::array<std::uint8_t, (batch_lanes + spare_lanes) / 8>;

// For each byte, the places of its bits that are set.
constexpr auto bit_places = [] {
  std::array<std::array<std::uint8_t, 8>, 256> places{};
  for (std::size_t byte = 0; byte < places.size(); ++byte) {
    std::size_t count = 0;
    for (std::uint8_t bit = 0; bit < 8; ++bit) {
      if (((byte >> bit) & 1U) != 0) {
        places[byte][count++] = bit;
      }
    }
  }
  return places;
}();

// These two may list lanes past the last. In the first, most words have one bit or none.
std::size_t list_rare_bits(const LaneBits& bits, std::size_t count, LaneList& list) {
  std::size_t listed = 0;
  for (std::size_t first = 0; first < count; first += 64) {
    std::uint64_t rest = word_at(&bits[first / 8]);
    do {
      list[listed] = static_cast<std::uint16_t>(first + static_cast<std::size_t>(std::countr_zero(rest)));
      listed += rest != 0 ? 1 : 0;
    } while ((rest &= rest - 1) != 0);
  }
  return listed;
}

// All eight places are written, whatever the byte, and the next byte's overwrite any surplus.
std::size_t list_bits(const LaneBits& bits, std::size_t count, LaneList& list) {
  constexpr hn::FixedTag<std::uint16_t, 8> tag;
  constexpr hn::FixedTag<std::uint8_t, 8> byte_tag;
  std::size_t listed = 0;
  auto first = hn::Zero(tag);
  for (std::size_t word = 0; word < (count + 63) / 64; ++word) {
    std::uint64_t rest = word_at(&bits[8 * word]);
#pragma GCC unroll 8
    for (std::size_t byte = 0; byte < 8; ++byte, rest >>= 8U, first += hn::Set(tag, 8)) {
      hn::StoreU(hn::PromoteTo(tag, hn::LoadU(byte_tag, bit_places[rest % 256].data())) + first, tag, &list[listed]);
      listed += hwy::PopCount(rest % 256);
    }
  }
  return listed;
}

// One shuffle moves 16 lanes. What it writes past the kept ones has been read already.
void compact(const LaneBits& kept, std::size_t count, std::span<const std::span<Plane>> planes) {
  constexpr hn::FixedTag<std::uint8_t, slice_size> tag;
  constexpr std::size_t together = spare_lanes / slice_size;
  // The shuffles are all made first, as a load of bytes that were just stored in two parts has to wait.
  alignas(slice_size) std::array<std::uint8_t, batch_lanes> shuffles;
  LaneList starts;
  for (std::size_t first = 0, start = 0; first < count; first += spare_lanes) {
    std::uint64_t rest = word_at(&kept[first / 8]);
    for (std::size_t part = 0; part < together; ++part, rest >>= slice_size) {
      std::uint8_t* const shuffle = &shuffles[first + (part * slice_size)];
      const std::uint64_t later = word_at(bit_places[(rest >> 8U) % 256].data()) + 0x0808080808080808;
      std::memset(shuffle, 0, slice_size);
      std::memcpy(shuffle, bit_places[rest % 256].data(), sizeof(later));
      std::memcpy(shuffle + hwy::PopCount(rest % 256), &later, sizeof(later));
      starts[(first / slice_size) + part] = static_cast<std::uint16_t>(start);
      start += hwy::PopCount(rest % 65536);
    }
  }
  for (const std::span<Plane> run : planes) {
    for (Plane& plane : run) {
      for (std::size_t first = 0; first < count; first += spare_lanes) {
        std::uint64_t to = word_at(&starts[first / slice_size]);
        for (std::size_t part = 0; part < together; ++part, to >>= 16U) {
          const std::size_t lane = first + (part * slice_size);
          const auto moved = hn::TableLookupBytes(hn::Load(tag, &plane[lane]), hn::Load(tag, &shuffles[lane]));
          hn::StoreU(moved, tag, &plane[to % 65536]);
        }
      }
    }
  }
}

// Lists the lanes that have one of the bits of `mask` in `open`, and moves them down in the planes.
std::size_t move_open_lanes(const Plane& open, std::size_t count, std::span<const std::span<Plane>> planes,
                            LaneList& list, unsigned mask = UINT8_MAX) {
  LaneBits bits;
  std::memset(&bits[count / 64 * 8], 0, 8);
  std::size_t found = 0;
  for (std::size_t lane = 0; lane < count; lane += width) {
    const Flags is_open = is_set(load(open, lane) & each(mask));
    hn::StoreMaskBits(ByteTag(), is_open, &bits[lane / 8]);
    found += hn::CountTrue(ByteTag(), is_open);
  }
  std::size_t listed = found < count / 64 + 8 ? list_rare_bits(bits, count, list) : list_bits(bits, count, list);
  while (listed > 0 && list[listed - 1] >= count) {
    --listed;
  }
  if (listed < count && !planes.empty()) {
    compact(bits, count, planes);
  }
  return listed;
}
#else
std::size_t move_open_lanes(const Plane& open, std::size_t count, std::span<const std::span<Plane>> planes,
                            LaneList& list, unsigned mask = UINT8_MAX) {
  std::size_t listed = 0;
  for (std::size_t first = 0; first < count; first += 8) {
    const std::uint64_t bytes = word_at(&open[first]);
    for (std::size_t next = 0; next < 8; ++next) {
      list[listed] = static_cast<std::uint16_t>(first + next);
      listed += ((bytes >> (8 * next)) & mask) != 0 ? 1U : 0U;
    }
  }
  while (listed > 0 && list[listed - 1] >= count) {
    --listed;
  }
  for (const std::span<Plane> run : planes) {
    for (Plane& plane : run) {
#pragma GCC unroll 4
      for (std::size_t place = 0; place < listed; ++place) {
        plane[place] = plane[list[place]];
      }
    }
  }
  return listed;
}
#endif

// The compiler makes vectors of these two loops even where Highway has none. The cells' second bytes are at `high`.
HWY_INLINE void mark_shared(std::array<const std::uint8_t*, start_cells> cells, std::size_t high, std::size_t count,
                            std::size_t bit, std::uint8_t* HWY_RESTRICT marks) {
  const auto [a, b, c] = cells;
  const auto mark = static_cast<std::uint8_t>(1U << bit);
  for (std::size_t lane = 0; lane < count / spare_lanes * spare_lanes; ++lane) {
    const auto shared =
        static_cast<std::uint8_t>((a[lane] & b[lane] & c[lane]) | (a[high + lane] & b[high + lane] & c[high + lane]));
    marks[lane] |= shared != 0 ? mark : std::uint8_t{0};
  }
}

void join(const Plane& plane, std::size_t count, Plane& any) {
  const std::uint8_t* const HWY_RESTRICT from = plane.data();
  std::uint8_t* const HWY_RESTRICT to = any.data();
  for (std::size_t lane = 0; lane < hwy::RoundUpTo(count, spare_lanes); ++lane) {
    to[lane] |= from[lane];
  }
}

// The compiler's own vectors have comparisons even where Highway has no vectors.
constexpr std::size_t count_lanes = std::max(width, slice_size);
using Counts = std::uint8_t __attribute__((vector_size(count_lanes)));
using CountTurn = std::array<Counts, turn_vectors>;
static_assert(batch_lanes % sizeof(CountTurn) == 0);

HWY_INLINE void count_symbol(Symbol symbol, std::span<const Plane> cells, std::size_t first, CountTurn& counts) {
  for (const Plane& cell : cells) {
    for (std::size_t part = 0; part < turn_vectors; ++part) {
      Counts shown;
      std::memcpy(&shown, &cell[first + (part * count_lanes)], count_lanes);
      counts[part] = shown == symbol ? counts[part] + 1 : counts[part];
    }
  }
}

HWY_INLINE Bytes one_more_if_at_least(Bytes count, Bytes least) {
  return hn::IfThenElseZero(at_least(count, least), count + each(1));
}

// It is not 0 in the lanes in which the line lacks one of the sightings.
HWY_INLINE Turn lacks_on_line(std::span<const SightingTable> sightings, const Line& line, const Plane* window,
                              std::size_t lane) {
  Turn lacks = turn_of_zeros();
  for (const SightingTable& sighting : sightings) {
    const Lookup counts(sighting.symbols);
    Turn total = turn_of_zeros();
    for (const std::size_t reel : sighting.reels) {
      const Plane& cell = window[(reel * sighting.rows) + line[reel]];
      for (std::size_t part = 0; part < turn_vectors; ++part) {
        total[part] += counts(load(cell, lane + (part * width)));
      }
    }
    for (std::size_t part = 0; part < turn_vectors; ++part) {
      lacks[part] |= hn::SaturatedSub(each(sighting.least), total[part]);
    }
  }
  return lacks;
}

class VectorPasses final : public Passes {
 public:
  void fill_layer(const LayerPlaces& places, PhiloxWords counter, PhiloxKey key, Layer& layer) const override {
    fill_philox(places, counter, key, layer);
  }

  std::size_t try_byte(const Words& words, std::size_t count, std::uint32_t draw, std::uint32_t range, Plane& values,
                       LaneList& rejected) const override {
    return try_bytes(words, count, draw, range, values, rejected);
  }

  std::size_t try_short(const Words& words, std::size_t count, std::uint32_t draw, std::uint32_t range,
                        std::uint32_t first, Words& values, LaneList& rejected) const override {
    return try_shorts(words, count, draw, range, first, values, rejected);
  }

  // The compiler makes vectors of this loop.
  std::size_t try_long(const Words& low, const Words& high, std::size_t count, std::uint32_t draw, std::uint32_t range,
                       Words& values, LaneList& rejected) const override {
    const std::uint32_t limit = (0 - range) % range;
    std::uint32_t* const HWY_RESTRICT found = values.data();
    Plane fails;
    for (std::size_t spin = 0; spin < hwy::RoundUpTo(count, spare_lanes); ++spin) {
      const std::uint32_t tried = RoundDraws::half_of(low[spin], draw) | (RoundDraws::half_of(high[spin], draw) << 16U);
      found[spin] = static_cast<std::uint32_t>((std::uint64_t{tried} * range) >> 32U);
      fails[spin] = tried * range < limit ? 1 : 0;
    }
    return move_open_lanes(fails, count, {}, rejected);
  }

  void look_up(const ByteTable& table, std::span<const std::uint8_t> changes, std::size_t count,
               Plane& values) const override {
    // A comparison costs half as much as a slice of the table.
    if (width == 1 || changes.size() * slice_size >= 2 * table.size) {
      for (std::size_t lane = 0; lane < count; lane += width) {
        store(look_up_from<1>(table, load(values, lane))[0], values, lane);
      }
      return;
    }
    for (std::size_t lane = 0; lane < count; lane += turn_lanes) {
      const Bytes first = each(table.bytes[0]);
      Turn found{first, first, first, first};
      for (const std::size_t change : changes) {
        const Bytes before = each(change - 1);
        const Bytes value = each(table.bytes[change]);
        for (std::size_t part = 0; part < turn_vectors; ++part) {
          found[part] = hn::IfThenElse(load(values, lane + (part * width)) > before, value, found[part]);
        }
      }
      for (std::size_t part = 0; part < turn_vectors; ++part) {
        store(found[part], values, lane + (part * width));
      }
    }
  }

  void narrow(const Words& words, std::size_t count, Plane& bytes) const override {
    std::uint8_t* const HWY_RESTRICT to = bytes.data();
    for (std::size_t lane = 0; lane < hwy::RoundUpTo(count, spare_lanes); ++lane) {
      to[lane] = static_cast<std::uint8_t>(words[lane]);
    }
  }

  void fill(const Strips& strips, Batch& batch) const override { fill_reels(strips, batch); }
  void tumble(const Strips& strips, Batch& batch) const override { tumble_reels(strips, batch); }

  void stick(const ByteTable& sticky, Batch& batch) const override {
    const Lookup sticks(sticky);
    for (std::size_t plane = 0; plane < batch.carried.size(); ++plane) {
      const Plane& stuck = batch.spins.stuck[plane % batch.cells.size()];
      Plane& landed = batch.carried[plane];
      Plane& kept = batch.spins.stuck_carried[plane];
      for (std::size_t lane = 0, count = batch.count; lane < count; lane += width) {
        const Bytes value = hn::IfThenElse(load(stuck, lane) == each(no_symbol), load(landed, lane), load(kept, lane));
        store(value, landed, lane);
        store(value, kept, lane);
      }
    }
    for (std::size_t cell = 0; cell < batch.cells.size(); ++cell) {
      Plane& landed = batch.cells[cell];
      Plane& stuck = batch.spins.stuck[cell];
      for (std::size_t lane = 0, count = batch.count; lane < count; lane += width) {
        const Bytes before = load(stuck, lane);
        const Bytes symbol = load(landed, lane);
        // Nothing lands below a short reel, so whatever a spare lane put there would stay for later spins.
        const Bytes shown = hn::IfThenElse(hn::Max(before, symbol) == each(no_symbol), symbol, before);
        store(shown, landed, lane);
        store(shown | ones_where(is_zero(sticks(shown))), stuck, lane);
      }
    }
  }

  void cover(const ByteTable& expanding, std::size_t rows, Batch& batch) const override {
    const Lookup expands(expanding);
    const bool carries = !batch.covered_values.empty();
    for (std::size_t top = 0; top < batch.cells.size(); top += rows) {
      const Plane* const cells = &batch.cells[top];
      Plane* const covered = &batch.covered[top];
      for (std::size_t lane = 0, count = batch.count; lane < count; lane += width) {
        Bytes topmost = each(no_symbol);
        Bytes value = zeros();
        for (std::size_t row = rows; row-- > 0;) {
          const Bytes symbol = load(cells[row], lane);
          const Flags is_other = is_zero(expands(symbol));
          topmost = hn::IfThenElse(is_other, topmost, symbol);
          value = carries ? hn::IfThenElse(is_other, value, load(batch.carried[top + row], lane)) : value;
        }
        for (std::size_t row = 0; row < rows; ++row) {
          const Bytes symbol = load(cells[row], lane);
          const Flags stays = hn::Max(symbol, topmost) == each(no_symbol);
          store(hn::IfThenElse(stays, symbol, topmost), covered[row], lane);
          if (carries) {
            store(hn::IfThenElse(stays, load(batch.carried[top + row], lane), value), batch.covered_values[top + row],
                  lane);
          }
        }
      }
    }
  }

  void sight(const SightingTable& sighting, const Batch& batch, Plane& seen) const override {
    const Counts most_on_reel = Counts{} + static_cast<std::uint8_t>(sighting.most_on_reel);
    const auto least = static_cast<std::uint8_t>(sighting.least);
    for (std::size_t first = 0, count = batch.count; first < count; first += turn_vectors * count_lanes) {
      CountTurn total{};
      for (const std::size_t top : sighting.tops) {
        CountTurn on_reel{};
        for (const Symbol symbol : sighting.listed) {
          count_symbol(symbol, {&batch.cells[top], sighting.rows}, first, on_reel);
        }
        for (std::size_t part = 0; part < turn_vectors; ++part) {
          total[part] += on_reel[part] < most_on_reel ? on_reel[part] : most_on_reel;
        }
      }
      for (std::size_t part = 0; part < turn_vectors; ++part) {
        const Counts found = total[part] >= least ? total[part] + 1 : Counts{};
        std::memcpy(&seen[first + (part * count_lanes)], &found, count_lanes);
      }
    }
  }

  void sight_expanding(const ByteTable& least, std::size_t rows, const Batch& batch, Plane& seen) const override {
    const Lookup least_of(least);
    const std::span window(batch.paying, batch.cells.size());
    for (std::size_t lane = 0, count = batch.count; lane < count; lane += width) {
      const Bytes symbol = load(batch.expanding_symbols, lane);
      Bytes reels = zeros();
      for (std::size_t top = 0; top < window.size(); top += rows) {
        Bytes shows = zeros();
        for (const Plane& cell : window.subspan(top, rows)) {
          shows |= ones_where(load(cell, lane) == symbol);
        }
        reels -= shows;
      }
      store(one_more_if_at_least(reels, least_of(symbol)), seen, lane);
    }
  }

  void sight_on_lines(std::span<const SightingTable> sightings, std::span<const Line> lines, const Plane& wanted,
                      Batch& batch) const override {
    for (std::size_t lane = 0, count = batch.count; lane < count; lane += turn_lanes) {
      Bytes any = zeros();
      for (std::size_t part = lane; part < std::min(lane + turn_lanes, count); part += width) {
        any |= load(wanted, part);
      }
      for (std::size_t line = 0, end = any_set(any) ? lines.size() : 0; line < end; ++line) {
        const Turn lacks = lacks_on_line(sightings, lines[line], batch.paying, lane);
        Plane& cued = batch.cued_lines[line / plane_lines];
        for (std::size_t part = 0; part < turn_vectors; ++part) {
          const Bytes bit = hn::IfThenElseZero(is_zero(lacks[part]), each(1U << (line % plane_lines)));
          store(load(cued, lane + (part * width)) | bit, cued, lane + (part * width));
        }
      }
    }
  }

  void sift_lines(const Layout& layout, const LineSieve& sieve, const Batch& batch, Plane* lines) const override {
    // So many lanes of the first cells stay in the nearest cache.
    constexpr std::size_t stretch = 512;
    alignas(spare_lanes) std::array<std::array<std::array<std::uint8_t, 2 * stretch>, max_rows>, start_cells> runs;
    const std::size_t high = (sieve.open_runs.size() - 1) * stretch;
    for (std::size_t first = 0; first < batch.count; first += stretch) {
      const std::size_t count = hwy::RoundUpTo(std::min(batch.count - first, stretch), spare_lanes);
      for (std::size_t place = 0; place < start_cells; ++place) {
        const Lookup low_runs(sieve.open_runs.front()[place]);
        const Lookup high_runs(sieve.open_runs.back()[place]);
        for (std::size_t row = 0; row < layout.rows; ++row) {
          const Plane& cell = batch.paying[(sieve.reels[place] * layout.rows) + row];
          for (std::size_t lane = 0; lane < count; lane += width) {
            const Bytes symbols = load(cell, first + lane);
            hn::Store(low_runs(symbols), ByteTag(), &runs[place][row][lane]);
            if (high > 0) {
              hn::Store(high_runs(symbols), ByteTag(), &runs[place][row][stretch + lane]);
            }
          }
        }
      }
      for (std::size_t number = 0; const Line& line : layout.mode.lines.paths) {
        const auto runs_at = [&](std::size_t place) { return runs[place][line[sieve.reels[place]]].data(); };
        mark_shared({runs_at(0), runs_at(1), runs_at(2)}, high, count, number % plane_lines,
                    &lines[number / plane_lines][first]);
        ++number;
      }
    }
  }

  void mark_undrawn(const ByteTable& symbols, const Plane* values, const Plane& wanted, const Batch& batch,
                    std::span<Plane> marks) const override {
    const Lookup draws(symbols);
    const Plane* const window = batch.cells.data();
    for (std::size_t first = 0, cells = batch.cells.size(); first < cells; first += 8) {
      for (std::size_t lane = 0, count = batch.count; lane < count; lane += width) {
        Bytes bits = zeros();
        for (std::size_t cell = std::min(first + 8, cells); cell-- > first;) {
          bits = bits + bits + hn::SaturatedSub(draws(load(window[cell], lane)), load(values[cell], lane));
        }
        store(hn::IfThenZeroElse(is_zero(load(wanted, lane)), bits), marks[first / 8], lane);
      }
    }
  }

  // The compiler makes vectors of this loop. Not all can compare 64 bits, so it takes the sign of a difference.
  std::span<const std::uint16_t> number_results(const BatchSpins& spins, Credits limit, std::uint8_t tumbles,
                                                std::uint16_t stride, LaneList& numbers,
                                                LaneList& others) const override {
    std::uint16_t* const HWY_RESTRICT found = numbers.data();
    Plane is_other;
    for (std::size_t place = 0, count = spins.recorded_count; place < count; ++place) {
      const Credits credits = spins.credits[place];
      const auto is_large = static_cast<std::uint8_t>((limit - 1 - credits) >> 63U);
      is_other[place] = is_large | (spins.tumbles[place] >= tumbles ? 1 : 0) | spins.has_details[place];
      const int number = (spins.tumbles[place] * stride) + static_cast<std::uint16_t>(credits);
      found[place] = static_cast<std::uint16_t>(number & (is_other[place] - 1));
    }
    return {others.data(), move_open_lanes(is_other, spins.recorded_count, {}, others)};
  }

  std::span<const std::uint16_t> list_set(std::span<const Plane> planes, std::size_t count,
                                          LaneList& list) const override {
    if (planes.size() == 1) {
      return {list.data(), move_open_lanes(planes.front(), count, {}, list)};
    }
    Plane any;
    std::memset(any.data(), 0, hwy::RoundUpTo(count, spare_lanes));
    for (const Plane& plane : planes) {
      join(plane, count, any);
    }
    return {list.data(), move_open_lanes(any, count, {}, list)};
  }

  std::span<const std::uint16_t> list_bit(const Plane& plane, std::size_t bit, std::size_t count,
                                          LaneList& list) const override {
    return {list.data(), move_open_lanes(plane, count, {}, list, 1U << bit)};
  }

  std::span<const std::uint16_t> keep(std::span<const std::span<Plane>> sieves, Plane& open, std::size_t count,
                                      std::span<const std::span<Plane>> moved, LaneList& list) const override {
    Plane any;
    std::memset(any.data(), 0, hwy::RoundUpTo(count, spare_lanes));
    for (const std::span<Plane> run : sieves) {
      for (const Plane& plane : run) {
        join(plane, count, any);
      }
    }
    for (std::size_t lane = 0; lane < count; lane += width) {
      store(hn::Min(load(any, lane), load(open, lane)), open, lane);
    }
    return {list.data(), move_open_lanes(open, count, moved, list)};
  }
};

const Passes& vector_passes() {
  static const VectorPasses passes;
  return passes;
}

}  // namespace
}  // namespace longrun::slot::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace longrun::slot::lanes {

const Passes& Passes::of(Isa isa) { return LONGRUN_LANES_FOR_ISA(isa, vector_passes)(); }

SightingTable::SightingTable(const Layout& layout, const Sighting& sighting)
    : symbols(layout.showing(sighting.symbols)),
      rows(layout.rows),
      most_on_reel(sighting.counts_reels ? 1 : layout.rows),
      least(std::min(sighting.least, max_cells + 1)) {
  for (std::size_t symbol = 0; symbol < layout.symbol_count; ++symbol) {
    if (sighting.symbols[symbol]) {
      listed.push_back(static_cast<Symbol>(symbol));
    }
  }
  for (std::size_t reel = 0; reel < layout.reels; ++reel) {
    if (((sighting.reels >> reel) & 1U) != 0 && (layout.shown[reel] & sighting.symbols).any()) {
      reels.push_back(reel);
      tops.push_back(reel * rows);
    }
  }
}

}  // namespace longrun::slot::lanes
#endif
