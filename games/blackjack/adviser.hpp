#pragma once

#include <array>
#include <vector>

#include "games/blackjack/player.hpp"

namespace longrun::blackjack {

/// The player's strategy, with any changes by the count.
class Adviser {
 public:
  Adviser() = default;
  Adviser(Strategy strategy, const std::vector<IndexPlay>& indices) : strategy_(std::move(strategy)) {
    for (const IndexPlay& play : indices) {
      indices_.at(play.up).at(play.row).push_back(play);
    }
  }

  [[nodiscard]] const Strategy& strategy() const { return strategy_; }

  [[nodiscard]] bool heeds_count(const Hand& hand, unsigned up) const {
    return hand.total < 21 && !(indices_[up][total_row(hand)].empty() && indices_[up][row_of(hand)].empty());
  }

  /// `true_count()` is called only if the play depends on it.
  template <class TrueCount>
  [[nodiscard]] Play play(const Hand& hand, unsigned up, Plays allowed, bool was_split, TrueCount true_count) const {
    if (was_split && has(allowed, Play::split)) {
      return Play::split;
    }
    const Plays advice = strategy_[up][hand.index];
    return play_of(heeds_count(hand, up) ? by_count(hand, up, allowed, true_count()) : advice, allowed);
  }

 private:
  [[nodiscard]] Plays by_count(const Hand& hand, unsigned up, Plays allowed, int true_count) const;

  Strategy strategy_;
  ByCard<std::array<std::vector<IndexPlay>, chart_rows>> indices_;
};

}  // namespace longrun::blackjack
