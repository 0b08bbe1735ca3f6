#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "games/blackjack/chart.hpp"

namespace longrun::blackjack {

/// Bets are listed up to this true count at most.
inline constexpr int max_true_count = 30;

/// A change to one cell of the chart, by the true count.
struct IndexPlay {
  std::size_t row = 0;
  unsigned up = 0;
  int index = 0;
  Plays at_or_above = 0;
  Plays below = 0;
};

/// How the player bets and plays.
struct Player {
  enum class Method : std::uint8_t { best, basic, chart };

  Method method = Method::best;
  /// This is for `Method::chart`.
  Chart chart{};

  /// They are in halves, and are all 0 for a player who does not count.
  ByCard<int> tags{};
  /// They are for a true count of 0 or less, 1, 2 and so on, and the last repeats.
  std::vector<unsigned> bets{1};
  /// The lowest true count at which insurance is taken.
  std::optional<int> insurance;
  /// Those of one cell are in rising order of index.
  std::vector<IndexPlay> indices;

  /// These are only for the report.
  std::optional<double> bankroll;
  std::optional<double> spread;

  [[nodiscard]] bool counts() const { return tags != ByCard<int>{}; }
  [[nodiscard]] bool plays_by_count() const { return insurance || !indices.empty(); }
  [[nodiscard]] unsigned bet_at(int true_count) const {
    return bets[std::min(static_cast<std::size_t>(std::max(true_count, 0)), bets.size() - 1)];
  }
};

struct Rules {
  House house;
  Player player;
};

/// The running count, given in halves, for each 52 cards that are not yet seen, rounded down.
constexpr int true_count(int running, int unseen) { return ((26 * running) - (running < 0 ? unseen - 1 : 0)) / unseen; }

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
