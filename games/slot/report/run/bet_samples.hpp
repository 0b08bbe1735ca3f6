#pragma once

#include <cstddef>
#include <vector>

#include "games/slot/exact/bet_figures.hpp"
#include "games/slot/report/run/amount_sample.hpp"

namespace longrun::slot {

/// Reads the samples of a bet's figures from its tally, each with the ceiling that its interval allows for. Returns
/// are for each unit of the bet's cost.
class BetSamples {
 public:
  BetSamples(const SlotGame& game, const BetFigures& figures);

  [[nodiscard]] const SlotGame& game() const { return game_; }
  /// The features and jackpots that the bet can lead to, by their places in the machine.
  [[nodiscard]] const std::vector<std::size_t>& features() const { return features_; }
  [[nodiscard]] const std::vector<std::size_t>& jackpots() const { return jackpots_; }

  /// The features that too few rounds have played for an assumed ceiling to cover them.
  [[nodiscard]] std::vector<std::size_t> rare_features(const Tally& tally) const;

  [[nodiscard]] Sample win(const Tally& tally) const;
  [[nodiscard]] Sample paid_win(const Tally& tally) const;
  [[nodiscard]] Sample paid_win_before_cap(const Tally& tally) const;
  [[nodiscard]] Sample feature_win(std::size_t feature, const Tally& tally) const;
  [[nodiscard]] Sample feature_plays(std::size_t feature, const Tally& tally) const;
  [[nodiscard]] Sample feature_steps(std::size_t feature, const Tally& tally) const;
  /// `growing` is a place among the game's growing jackpots.
  [[nodiscard]] Sample growing_win(std::size_t growing, const Tally& tally) const;
  [[nodiscard]] Sample jackpot_wins(std::size_t jackpot, const Tally& tally) const;

  /// These have a value for each play of the feature. The win is in bets.
  [[nodiscard]] Sample win_of_play(std::size_t feature, const Tally& tally) const;
  [[nodiscard]] Sample length_of_play(std::size_t feature, const Tally& tally) const;

 private:
  [[nodiscard]] Ceiling capped_ceiling(const AmountTotals& totals, double bound, UnseenSize unseen) const;
  [[nodiscard]] Ceiling feature_ceiling(std::size_t feature, const AmountTotals& totals) const;

  SlotGame game_;
  Fraction unit_;
  std::vector<std::size_t> features_;
  std::vector<std::size_t> jackpots_;
  // The features that are not known never to be played.
  std::vector<std::size_t> possible_features_;
  double paid_bound_ = 0;
};

/// A value for each spin of one kind.
Sample tumble_sample(const TumbleCounts& lengths, const Tally& tally);

}  // namespace longrun::slot
