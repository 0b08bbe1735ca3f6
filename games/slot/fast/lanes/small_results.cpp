#include "games/slot/fast/lanes/small_results.hpp"

#include <algorithm>
#include <numeric>

namespace longrun::slot::lanes {
namespace {

constexpr std::uint32_t small_wins = 4000;
constexpr std::uint32_t few_tumbles = 8;

static_assert(small_wins * few_tumbles <= UINT16_MAX);

constexpr std::size_t entry_of(Credits credits, std::size_t tumbles) { return (tumbles * small_wins) + credits; }

}  // namespace

SmallResults::SmallResults(const Mode& mode, Isa isa)
    : passes_(Passes::of(isa)), totals_(entry_of(0, mode.tumble.in_use() ? few_tumbles : 1)) {}

std::span<const std::uint16_t> SmallResults::add_batch(const BatchSpins& spins, Credits limit,
                                                       const std::uint64_t* weights) {
  const auto tumbles = static_cast<std::uint8_t>(totals_.size() / small_wins);
  // The other records are counted in the entry of a loss for now, so that no branch depends on chance.
  LaneList entries;
  const std::span<const std::uint16_t> others =
      passes_.number_results(spins, std::min<Credits>(limit, small_wins), tumbles, small_wins, entries, others_);
  const auto weight_of = [&](std::size_t place) { return weights == nullptr ? 1 : weights[spins.recorded[place]]; };
  std::uint64_t* const totals = totals_.data();
  for_each_listed({entries.data(), spins.recorded_count},
                  [&](std::size_t place, std::size_t entry) { totals[entry] += weight_of(place); });
  std::ranges::for_each(others, [&](std::size_t place) { totals[0] -= weight_of(place); });
  return others;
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
