#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "analysis/stats/histogram.hpp"
#include "games/slot/machine/machine.hpp"
#include "longrun/engine/tally.hpp"

namespace longrun::slot {

/// Where a tally keeps a number that rounds have: its sum, the sum of its squares, and a histogram of its sizes.
struct TalliedAmount {
  std::size_t sum = 0;
  std::size_t square_sum = 0;
  Histogram sizes;

  void add(Tally& tally, std::uint64_t value, std::uint64_t times = 1) const {
    tally.sums[sum] += Uint128{value} * times;
    tally.sums[square_sum].add_product(Uint128{value} * value, times);
    tally.counts[sizes.place_of_size(value)] += times;
  }
};

/// Hands out the places of a tally in turn.
struct TallySize {
  std::size_t counts = 0;
  std::size_t sums = 0;

  /// Each gives the first of its new places.
  std::size_t add_counts(std::size_t count) { return (counts += count) - count; }
  std::size_t add_sum() { return sums++; }
  /// The histograms keep this many leading bits of a number.
  Histogram add_histogram(unsigned bits);
  TalliedAmount add_amount(unsigned bits);

  [[nodiscard]] Tally empty_tally() const;
};

/// A count of spins for each number of tumbles, from 0.
struct TumbleCounts {
  std::size_t first = 0;
  std::size_t size = 1;
};

/// A feature's totals in each round that plays it.
struct FeatureTally {
  /// The sum that counts those rounds.
  std::size_t rounds = 0;
  TalliedAmount plays;
  TalliedAmount steps;
  /// What it pays itself, after the cap.
  TalliedAmount credits;
  /// The sums of `plays` times each of the others, which give the errors of the means for one play.
  std::size_t plays_by_steps = 0;
  std::size_t plays_by_credits = 0;
  TumbleCounts tumbles;
};

/// What the tally of a machine that is not classic holds. It is part of the state file's format.
struct TallyLayout {
  TallyLayout(const Machine& machine, const Bet& bet);

  TallySize size;
  TalliedAmount win;
  TumbleCounts paid_tumbles;
  /// The sum that counts the rounds that reach the cap.
  std::size_t capped_rounds;

  /// A round's win is its paid spin's, unless it plays a feature or reaches the cap. These three are of such rounds
  /// alone, which saves the others the work.
  TalliedAmount special_win;
  TalliedAmount special_paid;
  TalliedAmount special_paid_before_cap;

  std::vector<FeatureTally> features;
  /// How often each is won, in the rounds that win it.
  std::vector<TalliedAmount> jackpots;
};

}  // namespace longrun::slot
