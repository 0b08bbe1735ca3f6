#include "games/slot/fast/lanes/small_results.hpp"

#include <algorithm>
#include <numeric>

#include "games/slot/fast/lanes/face_search.hpp"

namespace longrun::slot::lanes {
namespace {

constexpr std::uint16_t small_wins = 4000;
constexpr std::uint8_t few_tumbles = 8;

constexpr std::uint16_t entry_of(Credits credits, std::uint32_t tumbles) {
  return static_cast<std::uint16_t>((tumbles * small_wins) + static_cast<std::uint16_t>(credits));
}

}  // namespace

SmallResults::SmallResults(const Mode& mode, Isa isa)
    : isa_(isa), totals_(entry_of(1, mode.tumble.in_use() ? few_tumbles : 1)) {}

std::span<const std::uint16_t> SmallResults::add_batch(const BatchSpins& spins, Credits limit,
                                                       const std::uint64_t* weights) {
  // The records' wins do not have the spin's multiplier.
  limit = spins.fixed_multiplier == 1 ? std::min<Credits>(limit, small_wins) : 0;
  const std::size_t count = spins.recorded_count;
  const auto spare = static_cast<std::uint16_t>(totals_.size() - 1);
  std::array<std::uint16_t, batch_lanes> entries;
  Plane is_other{};
  for (std::size_t place = 0; place < count; ++place) {
    // A sign tells the larger of two amounts in vectors that cannot compare 64 bits.
    const Credits credits = spins.symbol_credits[place];
    const auto is_large = static_cast<std::uint8_t>((limit - 1 - credits) >> 63U);
    const std::uint8_t tumbles = spins.tumbles[place];
    const std::uint16_t entry = entry_of(credits, tumbles);
    is_other[place] = static_cast<std::uint8_t>(is_large | spins.has_details[place] | (tumbles / few_tumbles));
    entries[place] = is_other[place] != 0 ? spare : entry;
  }
  std::uint64_t* const totals = totals_.data();
#pragma GCC unroll 4
  for (std::size_t place = 0; place < count; ++place) {
    totals[entries[place]] += weights == nullptr ? 1 : weights[spins.recorded[place]];
  }
  return list_set_lanes(isa_, is_other, count, others_);
}

bool SmallResults::add(const SpinResult& result, std::uint64_t times) {
  const bool is_small = result.credits < small_wins && result.scatter_credits == 0 && result.tumbles < few_tumbles;
  if (is_small) {
    totals_[entry_of(result.credits, result.tumbles)] += times;
  }
  return is_small;
}

void SmallResults::hand_in(const std::function<void(const SpinResult&, std::uint64_t)>& take) const {
  // Most entries are 0, and are passed over this many at a time.
  constexpr std::uint32_t stretch = 8;
  static_assert(small_wins % stretch == 0);
  for (std::uint32_t first = 0; first + 1 < totals_.size(); first += stretch) {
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
