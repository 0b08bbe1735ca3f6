#include "games/blackjack/chart.hpp"

#include "engine/support/lists.hpp"
#include "games/blackjack/blackjack_player.hpp"

namespace longrun::blackjack {
namespace {

// What a cell's rows say at this count: those that are about surrender, or else the others.
std::optional<Plays> indexed_advice(const std::vector<IndexPlay>& changes, int true_count, bool of_surrender) {
  std::optional<Plays> advice;
  for (const IndexPlay& change : changes) {
    if (has(change.at_or_above | change.below, Play::surrender) == of_surrender) {
      advice = true_count >= change.index ? change.at_or_above : advice.value_or(change.below);
    }
  }
  return advice;
}

// Books list the indices for surrender apart, and the others are for the hands that are not surrendered.
Plays changed_advice(Plays usual, const std::vector<IndexPlay>& changes, int true_count) {
  const Plays first = indexed_advice(changes, true_count, true).value_or(usual);
  const Plays otherwise = indexed_advice(changes, true_count, false).value_or(first);
  return otherwise == as_its_total ? otherwise : static_cast<Plays>(otherwise | (first & only(Play::surrender)));
}

}  // namespace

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

Plays Adviser::by_count(const Hand& hand, unsigned up, Plays allowed, int true_count) const {
  const Plays usual = strategy_[up][hand.index];
  if (hand.pair != 0) {
    const Plays own =
        changed_advice(has(usual, Play::split) ? usual : as_its_total, indices_[up][row_of(hand)], true_count);
    if (own != as_its_total && (has(allowed, Play::split) || !has(own, Play::split))) {
      return own;
    }
  }
  return changed_advice(usual, indices_[up][total_row(hand)], true_count) & static_cast<Plays>(~only(Play::split));
}

}  // namespace longrun::blackjack
