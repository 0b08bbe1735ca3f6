#include "games/blackjack/adviser.hpp"

namespace longrun::blackjack {
namespace {

Plays changed_advice(Plays usual, const std::vector<IndexPlay>& changes, int true_count) {
  if (changes.empty()) {
    return usual;
  }
  Plays advice = changes.front().below;
  Plays named = 0;
  for (const IndexPlay& change : changes) {
    advice = true_count >= change.index ? change.at_or_above : advice;
    named |= change.at_or_above | change.below;
  }
  // An index between hitting and standing is for the hands that cannot be surrendered.
  const bool keeps_surrender = advice != as_its_total && has(usual, Play::surrender) && !has(named, Play::surrender);
  return keeps_surrender ? advice | only(Play::surrender) : advice;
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
