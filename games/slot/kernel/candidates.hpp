#pragma once

// Most lines and symbols lose on their first few reels. A cheap sieve lists the rest, and only those are paid in full.

#include <algorithm>
#include <bit>

#include "games/slot/kernel/batch.hpp"

namespace longrun::slot {

/// A sieve looks at this many lines, or paying symbols, in one pass.
inline constexpr std::size_t group_size = 32;

/// A spin, and a bit for each member of the group that may win in it.
struct Candidate {
  std::uint32_t spin;
  std::uint32_t members;
};

/// The bits of the first `count` members.
constexpr std::uint32_t first_members(std::size_t count) {
  return static_cast<std::uint32_t>((std::uint64_t{1} << std::min(count, group_size)) - 1);
}

/// How many reels a run needs in order to pay. More than `reel_count` if it never does.
inline std::size_t shortest_paying(const RunPay& run, std::size_t reel_count) {
  std::size_t length = 1;
  while (length <= reel_count && run.by_length[length] == 0) {
    ++length;
  }
  return length;
}

/// Adds `pay(spin, member)` for every member of the first `count` candidates, which it uses up. Each sweep takes one
/// member from each candidate, as a loop over one candidate's members would end unpredictably.
template <class Pay>
void pay_candidates(PerSpin<Candidate>& candidates, std::size_t count, PerSpin<std::uint64_t>& credits, Pay pay) {
  while (count > 0) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const auto [spin, members] = candidates[i];
      const std::uint32_t others = members & (members - 1);
      candidates[kept] = {.spin = spin, .members = others};
      kept += others != 0 ? 1 : 0;
      credits[spin] += pay(std::size_t{spin}, static_cast<std::size_t>(std::countr_zero(members)));
    }
    count = kept;
  }
}

}  // namespace longrun::slot
