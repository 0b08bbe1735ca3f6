#pragma once

// A set of cards is a mask with the bit of each card's index. Sets of one size are numbered in their masks' order.

#include <array>
#include <bit>
#include <cstdint>

#include "games/video_poker/pay_table.hpp"

namespace longrun::video_poker {

using CardSet = std::uint64_t;

constexpr CardSet set_of(cards::Card card) { return CardSet{1} << card.index; }

/// `choose[k][n]` is the number of ways to take k of n.
inline constexpr auto choose = [] {
  std::array<std::array<std::uint32_t, 64>, hand_size + 1> table{};
  table[0].fill(1);
  for (std::size_t k = 1; k <= hand_size; ++k) {
    for (std::size_t n = 1; n < 64; ++n) {
      table[k][n] = table[k][n - 1] + table[k - 1][n - 1];
    }
  }
  return table;
}();

/// The five cards of a set, from the lowest.
inline Hand hand_of(CardSet set) {
  Hand hand;
  for (cards::Card& card : hand) {
    card.index = static_cast<std::uint8_t>(std::countr_zero(set));
    set &= set - 1;
  }
  return hand;
}

/// The number of a set of five.
inline std::uint32_t number_of(CardSet set) {
  std::uint32_t number = 0;
  for (std::size_t k = 1; k <= hand_size; ++k, set &= set - 1) {
    number += choose[k][static_cast<std::size_t>(std::countr_zero(set))];
  }
  return number;
}

}  // namespace longrun::video_poker
