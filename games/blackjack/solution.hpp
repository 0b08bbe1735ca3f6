#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "games/blackjack/adviser.hpp"
#include "games/blackjack/solver.hpp"

namespace longrun::blackjack {

/// What is known exactly of a game, which is all for rounds from a fresh shoe. Many threads may use it at once.
class Solution {
 public:
  explicit Solution(const Rules& rules);

  Strategy best;
  /// The best chart by totals.
  Chart basic{};
  /// The player's own strategy. Its worth is that before any changes by the count.
  Adviser adviser;

  Worth best_worth;
  Worth basic_worth;
  Worth played_worth;

  /// The value of each play, if the best play follows. The shoe must hold these cards.
  [[nodiscard]] PlayValues values(const Hand& hand, unsigned up) const;
  /// What taking one of each card from the shoe adds to the return, if the player plays as before.
  [[nodiscard]] ByCard<double> removal_effects() const;

 private:
  mutable std::mutex mutex_;
  // They are by up card, from the ace.
  mutable std::vector<Solver> solvers_;
  mutable std::map<std::pair<unsigned, unsigned>, PlayValues> values_;
};

}  // namespace longrun::blackjack
