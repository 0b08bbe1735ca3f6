#include "games/slot/fast/lanes/small_results.hpp"

#include <algorithm>
#include <numeric>

namespace longrun::slot::lanes {
namespace {

constexpr std::uint32_t small_wins = 4000;
constexpr std::uint32_t few_tumbles = 8;

constexpr std::size_t entry_of(Credits credits, std::size_t tumbles) { return (tumbles * small_wins) + credits; }

}  // namespace

SmallResults::SmallResults(const Mode& mode) : totals_(entry_of(0, mode.tumble.in_use() ? few_tumbles : 1)) {}

std::span<const std::uint16_t> SmallResults::add_batch(const BatchSpins& spins, Credits limit,
                                                       const std::uint64_t* weights) {
  limit = std::min<Credits>(limit, small_wins);
  const auto entries = static_cast<std::uint32_t>(totals_.size());
  std::uint64_t* const totals = totals_.data();
  std::size_t others = 0;
#pragma GCC unroll 2
  for (std::size_t place = 0, count = spins.recorded_count; place < count; ++place) {
    const Credits credits = spins.credits[place];
    const std::size_t entry = entry_of(credits, spins.tumbles[place]);
    if (credits < limit && entry < entries && spins.has_details[place] == 0) [[likely]] {
      totals[entry] += weights == nullptr ? 1 : weights[spins.recorded[place]];
    } else {
      others_[others++] = static_cast<std::uint16_t>(place);
    }
  }
  return {others_.data(), others};
}

bool SmallResults::add(const SpinResult& result, std::uint64_t times) {
  const bool is_small = result.credits < small_wins && result.tumbles < few_tumbles;
  if (is_small) {
    totals_[entry_of(result.credits, result.tumbles)] += times;
  }
  return is_small;
}

void SmallResults::hand_in(const std::function<void(const SpinResult&, std::uint64_t)>& take) const {
  // Most entries are 0, and are passed over this many at a time.
  constexpr std::uint32_t stretch = 8;
  static_assert(small_wins % stretch == 0);
  for (std::uint32_t first = 0; first < totals_.size(); first += stretch) {
    const auto* const totals = &totals_[first];
    if (std::reduce(totals, totals + stretch, std::uint64_t{0}, std::bit_or()) == 0) {
      continue;
    }
    for (std::uint32_t entry = first; entry < first + stretch; ++entry) {
      if (totals_[entry] > 0) {
        take({.credits = entry % small_wins, .tumbles = entry / small_wins}, totals_[entry]);
      }
    }
  }
}

void SmallResults::clear() { std::ranges::fill(totals_, 0); }

}  // namespace longrun::slot::lanes
