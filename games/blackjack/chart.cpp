#include "games/blackjack/chart.hpp"

#include "engine/support/lists.hpp"

namespace longrun::blackjack {

Plays advice_of(const House& house, const ChartColumn& column, const Hand& hand) {
  if (hand.size < 2 || hand.total >= 21) {
    return only(Play::stand);
  }
  const Plays own = column[row_of(hand)];
  const Plays by_total = column[total_row(hand)];
  if (own == as_its_total || (has(own, Play::split) && house.max_hands == 1)) {
    return by_total;
  }
  constexpr Plays fallbacks = only(Play::hit) | only(Play::double_down);
  return has(own, Play::split) ? static_cast<Plays>((own & ~fallbacks) | (by_total & fallbacks)) : own;
}

HandAdvice advice_of(const House& house, const ChartColumn& column) {
  return mapped(all_hands(), [&](const Hand& hand) { return advice_of(house, column, hand); });
}

std::string row_name(std::size_t row) {
  if (is_pair_row(row)) {
    const std::string card = card_name(chart_order.at(row - pair_row(2)));
    return card + "," + card;
  }
  return row < soft_row(12) ? "hard " + std::to_string(row + 4) : "soft " + std::to_string(row - 5);
}

std::string advice_code(Plays advice) {
  if (has(advice, Play::split)) {
    return has(advice, Play::surrender) ? "Rp" : "P";
  }
  const bool hits = has(advice, Play::hit);
  if (has(advice, Play::surrender)) {
    return hits ? "Rh" : "Rs";
  }
  if (has(advice, Play::double_down)) {
    return hits ? "Dh" : "Ds";
  }
  return hits ? "H" : "S";
}

}  // namespace longrun::blackjack
