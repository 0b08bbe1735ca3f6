#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "games/cards/card.hpp"

namespace longrun::cards {

/// In the order of hands of five cards. Five of a kind takes several decks.
enum class PokerHand : std::uint8_t {
  high_card,
  pair,
  two_pair,
  three_of_a_kind,
  straight,
  flush,
  full_house,
  four_of_a_kind,
  straight_flush,
  royal_flush,
  five_of_a_kind
};

/// As in a pay table of video poker.
inline constexpr std::array<std::string_view, 11> poker_hand_names{
    "high_card",  "pair",           "two_pair",       "three_of_a_kind", "straight",      "flush",
    "full_house", "four_of_a_kind", "straight_flush", "royal_flush",     "five_of_a_kind"};

struct PokerRank {
  /// It is larger for a better hand. Below the kind of hand it has five digits of four bits, the ranks that break ties.
  std::uint32_t value = 0;
  PokerHand hand = PokerHand::high_card;
};

/// Ranks the best five of 5 to 7 cards, or a hand of 3. With 3, a straight beats a flush and loses to three of a kind,
/// and there is no royal flush. An ace is low in the lowest straight. Cards may repeat.
PokerRank poker_rank(std::span<const Card> cards);

}  // namespace longrun::cards
