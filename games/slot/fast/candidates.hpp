#pragma once

// Most symbols of a ways game lose on their first few reels. A cheap sieve lists the rest, and only those are paid in
// full.

#include <algorithm>
#include <utility>

#include "games/slot/fast/batch.hpp"

namespace longrun::slot {

/// A sieve looks at this many paying symbols in one pass.
inline constexpr std::size_t group_size = 32;

/// For each spin, a bit for each member of the group that may win in it.
using Candidates = PerSpin<std::uint32_t>;

/// The bits of the first `count` members.
constexpr std::uint32_t first_members(std::size_t count) {
  return static_cast<std::uint32_t>((std::uint64_t{1} << std::min(count, group_size)) - 1);
}

/// Where a store's address depends on chance, later loads may have to wait for it. A loop that stores in that way first
/// loads this many items.
inline constexpr std::size_t load_ahead = 8;
static_assert(batch_spins % load_ahead == 0);

/// A spin in the high half, and its members that are still to pay in the low one.
struct Candidate {
  std::uint64_t bits;

  [[nodiscard]] std::size_t spin() const { return bits >> 32U; }
  [[nodiscard]] bool has_member() const { return static_cast<std::uint32_t>(bits) != 0; }
  [[nodiscard]] std::size_t member() const { return static_cast<unsigned>(__builtin_ctzll(bits)); }
  [[nodiscard]] Candidate rest() const { return {bits & (bits - 1)}; }
};

/// Pays the candidates in sweeps. Each takes one member from each spin that still has any, as a loop over one spin's
/// members would end unpredictably. `pay(spin, member)` gives a win.
template <class Pay>
void pay_candidates(const Candidates& candidates, PerSpin<std::uint64_t>& credits, Pay pay) {
  std::array<Candidate, batch_spins + 1> open;
  std::size_t count = 0;
  for (std::size_t start = 0; start < batch_spins; start += load_ahead) {
    std::array<std::uint32_t, load_ahead> members{};
#pragma GCC unroll 8
    for (std::size_t i = 0; i < load_ahead; ++i) {
      members[i] = candidates[start + i];
    }
#pragma GCC unroll 8
    for (std::size_t i = 0; i < load_ahead; ++i) {
      open[count] = {(std::uint64_t{start + i} << 32U) | members[i]};
      count += members[i] != 0 ? 1U : 0U;
    }
  }
  open[count] = {};
  PerSpin<std::uint64_t> wins;
  while (count > 0) {
    for (std::size_t i = 0; i < count; ++i) {
      wins[i] = pay(open[i].spin(), open[i].member());
    }
    std::size_t kept = 0;
    Candidate next = open.front();
    for (std::size_t i = 0; i < count; ++i) {
      const Candidate paid = std::exchange(next, open[i + 1]);
      credits[paid.spin()] += wins[i];
      open[kept] = paid.rest();
      kept += paid.rest().has_member() ? 1U : 0U;
    }
    count = kept;
  }
}

}  // namespace longrun::slot
