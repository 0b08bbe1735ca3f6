// The line bet's state machine in byte lanes.

#include "games/craps/line_rows.hpp"

#include "engine/random/rejection.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/craps/line_rows.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engine/random/dispatch.hpp"

#if LONGRUN_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace longrun::craps::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<std::uint8_t> d8;
constexpr hn::ScalableTag<std::uint64_t> d64;
using Bytes = hn::Vec<decltype(d8)>;
constexpr std::size_t width = hn::MaxLanes(d8);
constexpr std::size_t row_count = Rows::extent / lane_count;
static_assert(row_count <= 255, "a lane's counts are kept in bytes");

// The codes of one vector of lanes, row after row.
using Codes = std::array<std::uint8_t, row_count * width>;

// A byte is 16 * high + low, so its remainder by 36 is that of `high_part[high] + low`, which is below 48.
HWY_ALIGN constexpr std::array<std::uint8_t, 16> high_part = [] {
  std::array<std::uint8_t, 16> table{};
  for (unsigned high = 0; high < table.size(); ++high) {
    table[high] = static_cast<std::uint8_t>(16 * high % 36);
  }
  return table;
}();

// A shuffle gives 0 for an index that has gone negative. So each later sixteen holds its difference from the one
// before, and the three lookups add up to the total.
HWY_ALIGN constexpr std::array<std::uint8_t, 48> total_steps = [] {
  std::array<std::uint8_t, 48> table{};
  for (unsigned i = 0; i < table.size(); ++i) {
    table[i] = static_cast<std::uint8_t>(total_of(i % 36) - (i < 16 ? 0 : total_of(i - 16)));
  }
  return table;
}();

HWY_INLINE Bytes look_up(const std::uint8_t* table, Bytes index) {
  return hn::TableLookupBytesOr0(hn::LoadDup128(d8, table), index);
}

// x86 ignores bits 4 to 6 of an index, and other processors do not.
HWY_INLINE Bytes wrapped(Bytes index) { return HWY_ARCH_X86 ? index : hn::And(index, hn::Set(d8, 0x8f)); }

HWY_INLINE Bytes totals_of(Bytes byte) {
  const Bytes sixteen = hn::Set(d8, 16);
  const Bytes dice = look_up(high_part.data(), hn::ShiftRight<4>(byte)) + hn::And(byte, hn::Set(d8, 15));
  return look_up(total_steps.data(), wrapped(dice)) + look_up(&total_steps[16], wrapped(dice - sixteen)) +
         look_up(&total_steps[32], wrapped(dice - sixteen - sixteen));
}

HWY_INLINE std::uint64_t sum_of(Bytes counts) { return hn::GetLane(hn::SumOfLanes(d64, hn::SumsOf8(counts))); }

HWY_INLINE Bytes count_up(Bytes counts, hn::Mask<decltype(d8)> where) {
#if LONGRUN_AVX512_TARGET
  return hn::IfThenElse(where, counts + hn::Set(d8, 1), counts);
#else
  return counts - hn::VecFromMask(d8, where);
#endif
}

HWY_INLINE std::uint64_t play_lanes(const LineTables& tables, Rows rows, std::size_t lane, Lanes& lanes, Codes& codes) {
  const LineTables rule = tables;
  const Bytes zero = hn::Zero(d8);
  const Bytes last_accepted = hn::Set(d8, byte_limit(36) - 1);
  Bytes point = hn::Load(d8, &lanes.point[lane]);
  Bytes budget = hn::Load(d8, &lanes.budget[lane]);
  Bytes throws = zero;
  for (std::size_t row = 0; row < row_count; ++row) {
    const Bytes byte = hn::LoadU(d8, &rows[(row * lane_count) + lane]);
    const auto accepted = hn::Min(byte, last_accepted) == byte;
    // A total of 0 changes nothing. A lane that has used its budget plays on, unseen, so that no step waits for it.
    const Bytes total = hn::IfThenElseZero(accepted, totals_of(byte));
    const Bytes opening = look_up(rule.come_out.data(), total);
    const Bytes new_point = hn::IfThenElseZero(opening == zero, total);
    const auto coming_out = point == zero;
    const auto made = total == point;
    const auto missed = total == hn::Set(d8, 7);
    const Bytes decided = hn::Or(hn::IfThenElseZero(made, look_up(rule.made.data(), point)),
                                 hn::IfThenElseZero(missed, look_up(rule.missed.data(), point)));
    const Bytes code = hn::Or(decided, hn::IfThenElseZero(coming_out, opening));
    point = hn::Or(hn::IfThenZeroElse(hn::Or(made, missed), point), hn::IfThenElseZero(coming_out, new_point));

    const auto idle = budget == zero;
    hn::Store(hn::IfThenZeroElse(idle, code), d8, &codes[row * width]);
    throws = count_up(throws, hn::AndNot(idle, accepted));
    budget = hn::SaturatedSub(budget, hn::Min(code, hn::Set(d8, 1)));
  }
  hn::Store(point, d8, &lanes.point[lane]);
  hn::Store(budget, d8, &lanes.budget[lane]);
  return sum_of(throws);
}

HWY_INLINE void count_codes(const Codes& codes, std::span<std::uint64_t> counts) {
  constexpr std::size_t at_once = 5;
  for (std::size_t first = 0; first < counts.size(); first += at_once) {
    const Bytes zero = hn::Zero(d8);
    std::array<Bytes, at_once> found{zero, zero, zero, zero, zero};
    for (std::size_t row = 0; row < row_count; ++row) {
      const Bytes code = hn::Load(d8, &codes[row * width]);
#pragma GCC unroll 5
      for (std::size_t i = 0; i < at_once; ++i) {
        found[i] = count_up(found[i], code == hn::Set(d8, static_cast<std::uint8_t>(first + i + 1)));
      }
    }
    for (std::size_t i = 0; i < at_once && first + i < counts.size(); ++i) {
      counts[first + i] += sum_of(found[i]);
    }
  }
}

}  // namespace

std::uint64_t play_vectors(const LineTables& tables, Rows rows, Lanes& lanes, std::span<std::uint64_t> counts) {
  HWY_ALIGN Codes codes;
  std::uint64_t throws = 0;
  for (std::size_t lane = 0; lane < lane_count; lane += width) {
    throws += play_lanes(tables, rows, lane, lanes, codes);
    count_codes(codes, counts.first(tables.outcome_count));
  }
  return throws;
}

}  // namespace longrun::craps::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace longrun::craps {
namespace {

struct Transition {
  std::uint8_t point = 0;
  std::uint8_t code = 0;
};

// 0 for a rejected byte.
constexpr std::array<std::uint8_t, byte_values> total_of_byte = [] {
  std::array<std::uint8_t, byte_values> table{};
  for (unsigned byte = 0; byte < byte_limit(36); ++byte) {
    table[byte] = static_cast<std::uint8_t>(total_of(byte % 36));
  }
  return table;
}();

Transition transition(const LineTables& tables, std::uint8_t point, std::uint8_t total) {
  if (point == 0) {
    return tables.come_out[total] == 0 ? Transition{.point = total} : Transition{.code = tables.come_out[total]};
  }
  if (total == point || total == 7) {
    return {.code = total == 7 ? tables.missed[point] : tables.made[point]};
  }
  return {.point = point};
}

std::uint64_t play_singly(const LineTables& tables, Rows rows, Lanes& lanes, std::span<std::uint64_t> counts) {
  std::array<Transition, 256> transitions;
  for (unsigned i = 0; i < transitions.size(); ++i) {
    transitions[i] = transition(tables, static_cast<std::uint8_t>(i / 16), static_cast<std::uint8_t>(i % 16));
  }
  std::array<std::uint32_t, 256> taken{};
  for (std::size_t row = 0; row < rows.size(); row += lane_count) {
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      if (lanes.budget[lane] > 0) {
        const unsigned index = (16U * lanes.point[lane]) + total_of_byte[rows[row + lane]];
        const Transition next = transitions[index];
        ++taken[index];
        lanes.point[lane] = next.point;
        lanes.budget[lane] = static_cast<std::uint8_t>(lanes.budget[lane] - (next.code == 0 ? 0 : 1));
      }
    }
  }
  std::uint64_t throws = 0;
  for (std::size_t i = 0; i < transitions.size(); ++i) {
    throws += i % 16 == 0 ? 0 : taken[i];
    if (transitions[i].code != 0) {
      counts[transitions[i].code - 1U] += taken[i];
    }
  }
  return throws;
}

}  // namespace

std::uint64_t play_rows(Isa isa, const LineTables& tables, Rows rows, Lanes& lanes, std::span<std::uint64_t> counts) {
  return LONGRUN_FOR_ISA(isa, play_vectors, play_singly)(tables, rows, lanes, counts);
}

}  // namespace longrun::craps
#endif
