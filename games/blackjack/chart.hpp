#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "games/blackjack/house.hpp"

namespace longrun::blackjack {

/// Of two plays that are advised and allowed, the later one here is made.
enum class Play : std::uint8_t { stand, hit, double_down, split, surrender };
inline constexpr std::array play_names{"stand", "hit", "double", "split", "surrender"};

/// A set of plays, with a bit for each.
using Plays = std::uint8_t;
constexpr Plays only(Play play) { return static_cast<Plays>(1U << static_cast<unsigned>(play)); }
constexpr bool has(Plays plays, Play play) { return (plays & only(play)) != 0; }

/// The plays that the house allows with this hand, when the player has `hands` in all.
inline Plays allowed_plays(const House& house, const Hand& hand, unsigned hands) {
  const auto when = [](bool is_allowed, Play play) { return is_allowed ? only(play) : Plays{0}; };
  return only(Play::stand) | when(hand.total < 21, Play::hit) |
         when(house.may_double(hand, hands > 1), Play::double_down) |
         when(hand.pair != 0 && hands < house.hand_limit(hand.pair), Play::split) |
         when(house.surrender && hands == 1 && hand.size == 2 && hand.total < 21, Play::surrender);
}

/// Advice is a set of plays too, so "double, or else hit" is those two. With none that is allowed, the player stands.
constexpr Play play_of(Plays advice, Plays allowed) {
  return static_cast<Play>(std::bit_width((static_cast<unsigned>(advice) & allowed) >> 1U));
}

/// The advice for each of `all_hands`, against one card of the dealer.
using HandAdvice = std::vector<Plays>;
using Strategy = ByCard<HandAdvice>;

/// A chart's rows are hard 4 to 20, soft 12 to 20, and the pairs from twos to aces.
inline constexpr std::size_t chart_rows = 36;
constexpr std::size_t hard_row(unsigned total) { return total - 4; }
constexpr std::size_t soft_row(unsigned total) { return total + 5; }
constexpr std::size_t pair_row(unsigned card) { return card == ace ? 35 : card + 24; }
constexpr bool is_pair_row(std::size_t row) { return row >= pair_row(2); }

/// These take a hand of two cards or more and under 21.
constexpr std::size_t total_row(const Hand& hand) { return hand.is_soft ? soft_row(hand.total) : hard_row(hand.total); }
constexpr std::size_t row_of(const Hand& hand) { return hand.pair != 0 ? pair_row(hand.pair) : total_row(hand); }

/// In the row of a pair, it leaves the hand to the row of its total.
inline constexpr Plays as_its_total = 0;

using ChartColumn = std::array<Plays, chart_rows>;
using Chart = ByCard<ChartColumn>;

/// A pair that may not be split is played as its total is.
Plays advice_of(const House& house, const ChartColumn& column, const Hand& hand);
HandAdvice advice_of(const House& house, const ChartColumn& column);

/// It gives "hard 16", "soft 18" or "8,8".
std::string row_name(std::size_t row);
/// It gives "H", "S", "Dh", "Ds", "P", "Rh", "Rs" or "Rp".
std::string advice_code(Plays advice);

}  // namespace longrun::blackjack
