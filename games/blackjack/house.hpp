#pragma once

#include <cstdint>

#include "games/blackjack/hands.hpp"

namespace longrun::blackjack {

inline constexpr unsigned max_decks = 8;
inline constexpr unsigned max_shoe_size = 52 * max_decks;
/// So many hands cannot use up a fresh deck.
inline constexpr unsigned max_split_hands = 8;

/// The rules of the table.
struct House {
  enum class Doubling : std::uint8_t { any, nine_to_eleven, ten_or_eleven };

  unsigned decks = 6;
  unsigned max_hands = 4;
  /// A blackjack wins `blackjack_win` for each `blackjack_stake`, in lowest terms.
  unsigned blackjack_win = 3;
  unsigned blackjack_stake = 2;
  bool dealer_hits_soft_17 = false;
  bool resplit_aces = false;
  bool surrender = false;
  bool double_after_split = true;
  bool dealer_peeks = true;
  Doubling doubling = Doubling::any;
  /// No round starts once this many cards have been dealt. With 0, each round has a fresh shoe.
  unsigned cut_card = 0;

  [[nodiscard]] unsigned shoe_size() const { return 52 * decks; }
  [[nodiscard]] unsigned copies_of(unsigned card) const { return (card == ten ? 16 : 4) * decks; }
  [[nodiscard]] double blackjack_pay() const { return static_cast<double>(blackjack_win) / blackjack_stake; }

  [[nodiscard]] bool dealer_hits(const Hand& hand) const {
    return hand.total < 17 || (hand.total == 17 && hand.is_soft && dealer_hits_soft_17);
  }
  [[nodiscard]] bool may_double(const Hand& hand, bool was_split) const {
    const unsigned least = doubling == Doubling::nine_to_eleven ? 9 : 10;
    return hand.size == 2 && hand.total < 21 && (double_after_split || !was_split) &&
           (doubling == Doubling::any || (hand.total >= least && hand.total <= 11));
  }
  /// The most hands that a pair of this card can become.
  [[nodiscard]] unsigned hand_limit(unsigned card) const {
    return card == ace && !resplit_aces && max_hands > 2 ? 2 : max_hands;
  }
};

}  // namespace longrun::blackjack
