#include "games/blackjack/hands.hpp"

#include <unordered_map>

namespace longrun::blackjack {
namespace {

unsigned hard_total(const Hand& hand) { return hand.total - (hand.is_soft ? 10U : 0U); }

std::vector<Hand> list_hands() {
  std::vector<Hand> hands(1);
  std::unordered_map<Cards, std::size_t> places;
  for (std::size_t place = 0; place < hands.size(); ++place) {
    const Hand hand = hands[place];
    for (unsigned card = ace; card <= ten && hard_total(hand) + card <= 21; ++card) {
      const Cards cards = hand.cards + one_card(card);
      const bool is_soft = count_of(cards, ace) > 0 && hard_total(hand) + card <= 11;
      if (places.try_emplace(cards, hands.size()).second) {
        hands.push_back({.cards = cards,
                         .index = static_cast<std::uint16_t>(hands.size()),
                         .size = static_cast<std::uint8_t>(hand.size + 1),
                         .total = static_cast<std::uint8_t>(hard_total(hand) + card + (is_soft ? 10 : 0)),
                         .is_soft = is_soft,
                         .pair = static_cast<std::uint8_t>(hand.cards == one_card(card) ? card : 0)});
      }
    }
  }
  hands.push_back({.index = static_cast<std::uint16_t>(hands.size()), .total = 22});
  for (Hand& hand : hands) {
    for (unsigned card = ace; card <= ten; ++card) {
      hand.with[card] = hard_total(hand) + card > 21 ? &hands.back() : &hands[places.at(hand.cards + one_card(card))];
    }
  }
  return hands;
}

}  // namespace

const std::vector<Hand>& all_hands() {
  static const std::vector<Hand> hands = list_hands();
  return hands;
}

}  // namespace longrun::blackjack
