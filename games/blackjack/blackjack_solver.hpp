#pragma once

#include <array>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "games/blackjack/blackjack_dealer.hpp"
#include "games/blackjack/blackjack_player.hpp"
#include "games/blackjack/chart.hpp"

namespace longrun::blackjack {

/// The means of the net win and of all that is staked, in first bets.
struct Worth {
  double net = 0;
  double stake = 0;

  void add(double chance, const Worth& other) {
    net += chance * other.net;
    stake += chance * other.stake;
  }
};

/// The mean net win of each `Play` that is allowed.
using PlayValues = std::array<std::optional<double>, play_names.size()>;

/// The exact figures of rounds from a fresh shoe, against one up card.
class Solver {
 public:
  Solver(const House& house, unsigned up) : dealer_(house, up) {}

  /// The best play by the cards in the hand. A split hand is played as the same cards unsplit would be (CDZ-).
  HandAdvice best_advice();
  /// The best play by totals, given that by cards. No change of one cell improves it.
  ChartColumn best_column(const HandAdvice& best);

  /// A round's worth times the chance of the up card, when `burnt` have left the shoe.
  Worth share(const HandAdvice& advice, Cards burnt = 0);
  /// With `advice` for later plays, and once a dealer who peeks has found no blackjack. The shoe must hold the hand.
  PlayValues values(const HandAdvice& advice, const Hand& hand);

 private:
  Dealer dealer_;
};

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
