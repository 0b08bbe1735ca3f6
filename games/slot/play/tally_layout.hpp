#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/stats/histogram.hpp"
#include "games/slot/machine/machine.hpp"
#include "longrun/engine/cycles.hpp"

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

/// Adds the parts for an amount whose histogram keeps this many leading bits.
TalliedAmount add_amount(TallyShape& shape, const std::string& name, unsigned bits);

/// The parts that every slot's tally starts with.
TallyShape slot_tally_shape(std::size_t outcome_count);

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

/// What the tally of a machine that is not classic holds. Saved runs depend on the names of its parts.
struct TallyLayout {
  TallyLayout(const Machine& machine, const Bet& bet);

  TallyShape shape;
  TalliedAmount win;
  TumbleCounts paid_tumbles;
  /// The sum that counts the rounds that reach the cap.
  std::size_t capped_rounds;

  /// A round's win is its paid spin's, unless it plays a feature, reaches the cap or pays a growing jackpot. These
  /// three are of such rounds alone, which saves the others the work.
  TalliedAmount special_win;
  TalliedAmount special_paid;
  TalliedAmount special_paid_before_cap;

  std::vector<FeatureTally> features;
  /// How often each is won, in the rounds that win it.
  std::vector<TalliedAmount> jackpots;

  /// A game that carries a state has the wins of its batches, and what each of its growing jackpots pays.
  struct Growing {
    /// A place in `jackpots`.
    std::size_t jackpot = 0;
    TalliedAmount credits;
  };
  std::optional<CycleSums> batches;
  std::vector<Growing> growing;
};

}  // namespace longrun::slot
