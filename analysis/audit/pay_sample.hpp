#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "longrun/analysis/model.hpp"

namespace longrun {

/// What some rounds paid, in stakes.
struct PaySample {
  struct Bin {
    double least = 0;
    double most = 0;
    double count = 0;
  };

  /// Counts a round that paid something. The caller counts all the rounds.
  void add_win(double pay);

  [[nodiscard]] PaySample times(double factor) const;

  [[nodiscard]] double mean() const { return sum / rounds; }
  [[nodiscard]] double variance() const;
  [[nodiscard]] double winning_rounds() const;
  [[nodiscard]] double largest() const { return wins.empty() ? 0 : wins.rbegin()->second.most; }

  double rounds = 0;
  double sum = 0;
  double square_sum = 0;
  /// The pays above 0, in rising order.
  std::map<std::uint64_t, Bin> wins;
};

/// The rounds that stand in for a game's distribution where that is not known.
struct SimulatedPays : PaySample {
  /// The rules let no round pay more.
  std::optional<double> cap;
  std::vector<std::uint64_t> outcome_counts;
};

/// The distribution of a round drawn from both samples together. Its bins make it a little wider, and never narrower.
Distribution pooled_distribution(const PaySample& first, const PaySample& second);

}  // namespace longrun
