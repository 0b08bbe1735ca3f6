#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "games/blackjack/blackjack_player.hpp"
#include "games/blackjack/blackjack_round.hpp"
#include "longrun/engine/cycles.hpp"

namespace longrun::blackjack {

inline constexpr std::size_t max_count_bins = (2 * max_true_count) + 1;

/// Some rounds of one shoe, as if each had a bet of 1. They are packed, so that a kernel adds a round in one step.
class FlatRounds {
 public:
  FlatRounds() = default;
  explicit FlatRounds(const Result& result)
      : packed_(1 + (is_hit(result.ending) ? 0x10000 : 0) + (result.net * (std::int64_t{1} << 32U))) {}

  void operator+=(FlatRounds other) { packed_ += other.packed_; }

  [[nodiscard]] std::int64_t rounds() const { return packed_ & 0xffff; }
  [[nodiscard]] std::int64_t hits() const { return (packed_ >> 16U) & 0xffff; }
  [[nodiscard]] std::int64_t net() const { return packed_ >> 32U; }

 private:
  std::int64_t packed_ = 0;
};

/// The rounds of a shoe so far, by the bin of the true count at which each began.
using OpenShoe = std::array<FlatRounds, max_count_bins>;

/// Where a game's tally keeps what. Amounts are in parts of a bet of 1.
struct TallyLayout {
  explicit TallyLayout(const Rules& rules);

  [[nodiscard]] std::size_t bin_of(int true_count) const {
    return static_cast<std::size_t>(std::clamp(true_count, -top_count, top_count) + top_count);
  }

  /// As sessions see it. A round that is sat out stakes 1 and gets it back.
  [[nodiscard]] Round round_of(const Result& result, unsigned bet) const;
  /// Adds all but the shoe's sums.
  void add(Tally& tally, const Result& result, std::size_t bin, std::uint64_t times = 1) const;

  int parts;
  /// The first and last bins hold the true counts from here outwards.
  int top_count;
  std::vector<unsigned> bet_by_bin;

  TallyShape shape;
  std::size_t raised_sum = 0;
  /// This is kept for a player who counts, and the stakes and their squares for any other.
  std::size_t bet_sum = 0;
  std::size_t stake_sum = 0;

  /// The rest is for a game with a cut card, whose cycle is a shoe. This is the net win over the bets.
  CycleSums edge;
  /// These are over the rounds.
  CycleSums hits;
  CycleSums win;
  CycleSums bets;
  CycleSums flat_win;

  /// A player who counts has these for each bin.
  struct Bin {
    CycleSums frequency;
    CycleSums flat_win;
    std::size_t square_sum = 0;
  };
  std::vector<Bin> bins;
};

/// Adds shoes to a tally. It keeps the bins' sums apart, in single words, until `finish`.
class ShoeAdder {
 public:
  ShoeAdder(const TallyLayout& layout, Tally& tally) : layout_(layout), tally_(tally) {}

  /// With a `sign` of -1, it takes back a shoe that was added when it had fewer rounds.
  template <int sign = 1>
  void add(const OpenShoe& shoe);
  void finish();

 private:
  struct BinSums {
    std::int64_t rounds = 0;
    std::int64_t round_squares = 0;
    std::int64_t rounds_by_all = 0;
    std::int64_t net = 0;
    std::int64_t net_squares = 0;
    std::int64_t net_by_rounds = 0;
  };

  const TallyLayout& layout_;
  Tally& tally_;
  std::int64_t rounds_ = 0;
  std::int64_t round_squares_ = 0;
  std::array<BinSums, max_count_bins> bins_{};
};

}  // namespace longrun::blackjack
