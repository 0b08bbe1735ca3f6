#include "games/blackjack/adviser.hpp"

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
