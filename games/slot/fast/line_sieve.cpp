// A lane is a spin, so every lane is in use however many lines there are.

#include "games/slot/fast/line_sieve.hpp"

#include <algorithm>
#include <bit>

#include "games/slot/fast/payer.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/slot/fast/line_sieve.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engine/random/dispatch.hpp"

#if LONGRUN_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace longrun::slot::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// The spins that one 64-bit mask covers.
constexpr std::size_t mask_spins = 64;
constexpr std::uint64_t last_spin = std::uint64_t{1} << (mask_spins - 1);

template <std::size_t depth>
HWY_INLINE std::uint64_t may_win(LineCells cells, std::size_t start) {
  constexpr hn::ScalableTag<std::uint8_t> tag;
  std::uint64_t lost = 0;
  for (std::size_t lane = 0; lane < mask_spins; lane += hn::MaxLanes(tag)) {
    auto low = hn::Set(tag, 0xff);
    auto high = low;
    for (std::size_t reel = 0; reel < depth; ++reel) {
      low = hn::And(low, hn::Load(tag, &cells[reel]->low[start + lane]));
      high = hn::And(high, hn::Load(tag, &cells[reel]->high[start + lane]));
    }
    std::uint64_t bits = 0;
    hn::StoreMaskBits(tag, hn::Or(low, high) == hn::Zero(tag), reinterpret_cast<std::uint8_t*>(&bits));
    lost |= bits << lane;
  }
  return ~lost;
}

template <std::size_t depth>
HWY_NOINLINE std::size_t sift_to_depth(LineCells cells, LineSieve::SpinList& list) {
  std::array<std::uint64_t, batch_spins / mask_spins> masks{};
  for (std::size_t i = 0; i < masks.size(); ++i) {
    masks[i] = may_win<depth>(cells, i * mask_spins);
  }
  std::size_t count = 0;
  for (std::size_t i = 0; i < masks.size(); ++i) {
    std::uint64_t mask = masks[i];
    std::size_t place = count;
    count += static_cast<std::size_t>(std::popcount(mask));
    // One pass nearly always lists them all, so the branch is predictable. The next mask overwrites any surplus.
    do {
      for (std::size_t listed = 0; listed < LineSieve::listed_together; ++listed) {
        const std::size_t lowest = hwy::Num0BitsBelowLS1Bit_Nonzero64(mask | last_spin);
        list[place++] = static_cast<std::uint32_t>((i * mask_spins) + lowest);
        mask &= mask - 1;
      }
    } while (mask != 0);
  }
  return count;
}

}  // namespace

std::size_t sift_vectors(LineCells cells, LineSieve::SpinList& list) {
  return with_reel_count(cells.size(), [&](auto depth) { return sift_to_depth<depth()>(cells, list); });
}

}  // namespace longrun::slot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace longrun::slot {
namespace {

constexpr std::size_t rule_bits = 16;

// For each reel, the faces with which a rule may still win.
using Allowed = std::vector<SymbolSet>;

Allowed allowed_by_run(const PayRow& run, std::size_t reel_count) {
  Allowed allowed(reel_count, SymbolSet().set());
  std::fill_n(allowed.begin(), shortest_paying(run, reel_count), SymbolSet().set(run.symbol));
  return allowed;
}

Allowed allowed_by_pattern(const Pattern& pattern) {
  Allowed allowed;
  SymbolSet anywhere;
  for (const SymbolSet& item : pattern.match) {
    anywhere |= allowed.emplace_back(item.any() ? item : ~item);
  }
  return pattern.any_order ? Allowed(allowed.size(), anywhere) : allowed;
}

std::vector<Allowed> allowed_by_rules(const ClassicMode& mode) {
  std::vector<Allowed> rules;
  for (const PayRow& run : mode.pays()) {
    if (shortest_paying(run, mode.reel_count()) <= mode.reel_count()) {
      rules.push_back(allowed_by_run(run, mode.reel_count()));
    }
  }
  std::ranges::transform(mode.patterns(), std::back_inserter(rules), allowed_by_pattern);
  for (Allowed& rule : rules) {
    for (SymbolSet& faces : rule) {
      if (mode.wild() != nullptr && (faces & mode.wild()->stands_for).any()) {
        faces.set(mode.wild()->symbol);
      }
    }
  }
  return rules;
}

std::size_t sift_singly(LineCells cells, LineSieve::SpinList& list) {
  CellBatch shared = *cells.front();
  for (const CellBatch* const cell : cells.subspan(1)) {
    for (std::size_t spin = 0; spin < batch_spins; ++spin) {
      shared.low[spin] &= cell->low[spin];
      shared.high[spin] &= cell->high[spin];
    }
  }
  std::size_t count = 0;
  for (std::uint32_t spin = 0; spin < batch_spins; ++spin) {
    list[count] = spin;
    count += (shared.low[spin] | shared.high[spin]) != 0 ? 1U : 0U;
  }
  return count;
}

}  // namespace

LineSieve::LineSieve(const ClassicMode& mode) : rows_(mode.rows()) {
  const std::vector<Allowed> rules = allowed_by_rules(mode);
  std::size_t depth = mode.reel_count();
  while (depth > 1 && std::ranges::all_of(rules, [&](const Allowed& rule) { return rule[depth - 1].all(); })) {
    --depth;
  }
  for (std::size_t reel = 0; reel < depth; ++reel) {
    std::array<unsigned, max_symbols> bits_of_face{};
    for (std::size_t rule = 0; rule < rules.size(); ++rule) {
      for (std::size_t face = 0; face < mode.symbol_count(); ++face) {
        bits_of_face[face] |= rules[rule][reel][face] ? 1U << (rule % rule_bits) : 0;
      }
    }
    reels_.push_back(
        {.low = ByteTable(mode.symbol_count(), [&](std::size_t face) { return bits_of_face[face] & 0xffU; }),
         .high = ByteTable(mode.symbol_count(), [&](std::size_t face) { return bits_of_face[face] >> 8U; })});
  }
}

void LineSieve::mark(Isa isa, WindowBatch& window) const {
  for (std::size_t reel = 0; reel < reels_.size(); ++reel) {
    for (CellBatch& cell : std::span(window).subspan(reel * rows_, rows_)) {
      reels_[reel].low.look_up(isa, cell.faces, cell.low);
      reels_[reel].high.look_up(isa, cell.faces, cell.high);
    }
  }
}

std::span<const std::uint32_t> LineSieve::sift(Isa isa, LineCells cells, SpinList& list) const {
  return {list.data(), LONGRUN_FOR_ISA(isa, sift_vectors, sift_singly)(cells.first(reels_.size()), list)};
}

}  // namespace longrun::slot
#endif
