#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace longrun::cards {

inline constexpr unsigned rank_count = 13;
inline constexpr unsigned suit_count = 4;
inline constexpr unsigned deck_size = rank_count * suit_count;
inline constexpr unsigned jack = 11;
inline constexpr unsigned ace = 14;

/// One of the 52 cards.
struct Card {
  /// From 0 for the two of clubs to 51 for the ace of spades, by rank and then by suit.
  std::uint8_t index = 0;

  static constexpr Card of(unsigned rank, unsigned suit) {
    return {static_cast<std::uint8_t>(((rank - 2) * suit_count) + suit - 1)};
  }

  /// From 2 to 14, which is the ace.
  [[nodiscard]] constexpr unsigned rank() const { return (index / suit_count) + 2; }
  /// From 1 to 4: clubs, diamonds, hearts and spades.
  [[nodiscard]] constexpr unsigned suit() const { return (index % suit_count) + 1; }

  auto operator<=>(const Card&) const = default;
};

/// "2" to "10", "J", "Q", "K" or "A".
inline std::string rank_name(unsigned rank) {
  return rank < jack ? std::to_string(rank) : std::string(1, "JQKA"[rank - jack]);
}

/// As in "A♠", which is how a trace names a card.
inline std::string name_of(Card card) {
  constexpr std::array suits{"♣", "♦", "♥", "♠"};
  return rank_name(card.rank()) + suits.at(card.suit() - 1);
}

}  // namespace longrun::cards
