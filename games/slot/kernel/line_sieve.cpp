// A lane is a line. One byte shuffle deals a reel's column out to the lines that cross it.

#include "games/slot/kernel/line_sieve.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/slot/kernel/line_sieve.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engine/src/dispatch.hpp"

#if LONGRUN_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace longrun::slot::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<std::uint8_t, group_size> d8;
using Bytes = hn::Vec<decltype(d8)>;
constexpr std::size_t width = hn::MaxLanes(d8);
constexpr std::size_t parts = group_size / width;

template <std::size_t depth>
HWY_NOINLINE void sift_to_depth(const LineSieve& sieve, std::size_t first_line, const BatchStops& stops,
                                Candidates& candidates) {
  std::array<const std::uint8_t*, depth> low{};
  std::array<const std::uint8_t*, depth> high{};
  std::array<std::array<Bytes, parts>, depth> rows{};
  for (std::size_t reel = 0; reel < depth; ++reel) {
    low[reel] = sieve.reels[reel].low.data();
    high[reel] = sieve.reels[reel].high.data();
    for (std::size_t part = 0; part < parts; ++part) {
      rows[reel][part] = hn::LoadU(d8, &sieve.reels[reel].rows[first_line + (part * width)]);
    }
  }
  const std::uint32_t lines = first_members(sieve.line_count - first_line);
#pragma GCC unroll 2
  for (std::size_t spin = 0; spin < batch_spins; ++spin) {
    std::uint32_t lost = 0;
#pragma GCC unroll 2
    for (std::size_t part = 0; part < parts; ++part) {
      Bytes low_bits = hn::Set(d8, 0xff);
      Bytes high_bits = low_bits;
#pragma GCC unroll 10
      for (std::size_t reel = 0; reel < depth; ++reel) {
        const std::size_t stop = stops[reel][spin].stop();
        low_bits = hn::And(low_bits, hn::TableLookupBytes(hn::LoadDup128(d8, low[reel] + stop), rows[reel][part]));
        high_bits = hn::And(high_bits, hn::TableLookupBytes(hn::LoadDup128(d8, high[reel] + stop), rows[reel][part]));
      }
      std::uint64_t bits = 0;
      hn::StoreMaskBits(d8, hn::Or(low_bits, high_bits) == hn::Zero(d8), reinterpret_cast<std::uint8_t*>(&bits));
      lost |= static_cast<std::uint32_t>(bits << (part * width));
    }
    candidates[spin] = lines & ~lost;
  }
}

}  // namespace

void sift_vectors(const LineSieve& sieve, std::size_t first_line, const BatchStops& stops, Candidates& candidates) {
  with_reel_count(sieve.reels.size(),
                  [&](auto depth) { sift_to_depth<depth()>(sieve, first_line, stops, candidates); });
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

Allowed allowed_by_run(const RunPay& run, std::size_t reel_count) {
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

std::vector<Allowed> allowed_by_rules(const Machine& machine, const Mode& mode) {
  std::vector<Allowed> rules;
  for (const RunPay& run : mode.pays) {
    if (shortest_paying(run, machine.reel_count()) <= machine.reel_count()) {
      rules.push_back(allowed_by_run(run, machine.reel_count()));
    }
  }
  std::ranges::transform(machine.patterns, std::back_inserter(rules), allowed_by_pattern);
  for (Allowed& rule : rules) {
    for (SymbolSet& faces : rule) {
      if (mode.wild && (faces & mode.wild->stands_for).any()) {
        faces.set(mode.wild->symbol);
      }
    }
  }
  return rules;
}

void sift_singly(const LineSieve& sieve, std::size_t first_line, const BatchStops& stops, Candidates& candidates) {
  const std::size_t line_count = std::min(group_size, sieve.line_count - first_line);
  with_reel_count(sieve.reels.size(), [&](auto depth) {
    for (std::uint32_t spin = 0; spin < batch_spins; ++spin) {
      std::uint32_t members = 0;
      for (std::size_t line = line_count; line-- > 0;) {
        unsigned low_bits = 0xff;
        unsigned high_bits = 0xff;
        for (std::size_t reel = 0; reel < depth; ++reel) {
          const std::size_t place = stops[reel][spin].stop() + sieve.reels[reel].rows[first_line + line];
          low_bits &= sieve.reels[reel].low[place];
          high_bits &= sieve.reels[reel].high[place];
        }
        members = (2 * members) + ((low_bits | high_bits) != 0 ? 1 : 0);
      }
      candidates[spin] = members;
    }
  });
}

}  // namespace

LineSieve::LineSieve(const Machine& machine, const Mode& mode) : line_count(machine.lines.size()) {
  const std::vector<Allowed> rules = allowed_by_rules(machine, mode);
  std::size_t depth = machine.reel_count();
  while (depth > 1 && std::ranges::all_of(rules, [&](const Allowed& rule) { return rule[depth - 1].all(); })) {
    --depth;
  }
  for (std::size_t reel = 0; reel < depth; ++reel) {
    std::array<unsigned, max_symbols> bits_of_face{};
    for (std::size_t rule = 0; rule < rules.size(); ++rule) {
      for (std::size_t face = 0; face < machine.symbols.size(); ++face) {
        bits_of_face[face] |= rules[rule][reel][face] ? 1U << (rule % rule_bits) : 0;
      }
    }
    Reel& tables = reels.emplace_back();
    for (std::size_t place = 0; place < mode.reels[reel].size() + column_bytes; ++place) {
      const unsigned bits = bits_of_face[mode.reels[reel].at(place)];
      tables.low.push_back(static_cast<std::uint8_t>(bits));
      tables.high.push_back(static_cast<std::uint8_t>(bits >> 8U));
    }
    tables.rows.resize(line_count + group_size);
    std::ranges::transform(machine.lines, tables.rows.begin(), [&](const Line& line) { return line[reel]; });
  }
}

void sift_lines(Isa isa, const LineSieve& sieve, std::size_t first_line, const BatchStops& stops,
                Candidates& candidates) {
  LONGRUN_FOR_ISA(isa, sift_vectors, sift_singly)(sieve, first_line, stops, candidates);
}

}  // namespace longrun::slot
#endif
