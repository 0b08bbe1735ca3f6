#include "analysis/stats/histogram.hpp"

#include <algorithm>

#include "analysis/stats/count_test.hpp"

namespace longrun {

Interval Histogram::bin_of_rank(std::span<const std::uint64_t> counts, std::uint64_t rank) const {
  std::size_t place = first_;
  for (std::uint64_t passed = counts[place]; passed < rank && place + 1 < end(); passed += counts[place]) {
    ++place;
  }
  return bin_at(place);
}

Interval Histogram::bin_at(std::size_t place) const {
  const bool negative = place < first_ + zero_;
  const std::size_t bin = negative ? first_ + zero_ - place : place - first_ - zero_;
  const std::size_t dropped = std::max<std::size_t>(bin >> (bits_ - 1), 1) - 1;
  const std::uint64_t leading = bin - (dropped << (bits_ - 1));
  const auto least = static_cast<double>(leading << dropped);
  const auto most = static_cast<double>(((leading + 1) << dropped) - 1);
  return negative ? Interval{.low = -most, .high = -least} : Interval{.low = least, .high = most};
}

std::uint64_t percentile_rank(std::uint64_t count, unsigned percent) {
  return std::max<std::uint64_t>(1, static_cast<std::uint64_t>(((Uint128{count} * percent) + 99) / 100));
}

std::optional<RankInterval> percentile_rank_interval(std::uint64_t trials, unsigned percent, double confidence) {
  const double tail = (1 - confidence) / 2;
  const Exact share = ratio(percent, 100);
  const auto first_where = [&](auto holds) {
    std::uint64_t low = 0;
    for (std::uint64_t high = trials + 1; low < high;) {
      const std::uint64_t middle = low + ((high - low) / 2);
      holds(count_tails(middle, trials, share)) ? high = middle : low = middle + 1;
    }
    return low;
  };
  const RankInterval ranks{.low = first_where([&](const CountTails& tails) { return tails.at_most > tail; }),
                           .high = first_where([&](const CountTails& tails) { return tails.at_least <= tail; })};
  return ranks.low >= 1 && ranks.high <= trials ? std::optional(ranks) : std::nullopt;
}

}  // namespace longrun
