#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace longrun::blackjack {

/// A card is its value, from 1 to 10. Arrays by card leave place 0 unused.
inline constexpr unsigned ace = 1;
inline constexpr unsigned ten = 10;
template <class Value>
using ByCard = std::array<Value, ten + 1>;

/// Charts list the dealer's cards in this order.
inline constexpr std::array<unsigned, 10> chart_order{2, 3, 4, 5, 6, 7, 8, 9, ten, ace};

inline std::string card_name(unsigned card) { return card == ace ? "A" : std::to_string(card); }

/// Some cards in no order, with six bits for the count of each value. Adding two joins them.
using Cards = std::uint64_t;
constexpr Cards one_card(unsigned card) { return Cards{1} << (6 * (card - 1)); }
constexpr unsigned count_of(Cards cards, unsigned card) { return (cards >> (6 * (card - 1))) & 63U; }

/// A hand's cards, in no order. There is one object for each, and one for all that are bust.
struct Hand {
  Cards cards = 0;
  /// Its place in `all_hands`.
  std::uint16_t index = 0;
  std::uint8_t size = 0;
  /// It is 22 for a bust.
  std::uint8_t total = 0;
  bool is_soft = false;
  /// The card of which it is a pair, or 0.
  std::uint8_t pair = 0;
  ByCard<const Hand*> with{};

  [[nodiscard]] bool is_bust() const { return total > 21; }
  [[nodiscard]] bool is_two_card_21() const { return size == 2 && total == 21; }
};

/// The empty hand comes first and the bust last. A hand comes before those that it can become.
const std::vector<Hand>& all_hands();

inline const Hand& empty_hand() { return all_hands().front(); }

}  // namespace longrun::blackjack
