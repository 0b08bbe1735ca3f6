#include "games/blackjack/automaton.hpp"

#include <map>

namespace longrun::blackjack {

class Automaton::Builder {
 public:
  Builder(Automaton& built, const Rules& rules, const Adviser& adviser)
      : built_(built), house_(rules.house), player_(rules.player), adviser_(adviser) {}

  Row deal() {
    return row([&](unsigned first) {
      return state([&](unsigned up) {
        return up == ace && player_.insurance ? needs_rules : state([&](unsigned second) {
          const Hand& hand = *empty_hand().with[first]->with[second];
          return state([&](unsigned hole) { return peek(hand, up, *empty_hand().with[up]->with[hole]); });
        });
      });
    });
  }

 private:
  template <class NextState>
  Row row(NextState next_state) {
    Row made{};
    for (unsigned card = ace; card <= ten; ++card) {
      made[card - 1] = next_state(card);
    }
    return made;
  }

  // States that go on alike are one, which keeps the table in the nearest cache.
  template <class NextState>
  State state(NextState next_state) {
    const Row made = row(next_state);
    const auto [found, is_new] = by_row_.try_emplace(made, static_cast<State>(built_.rows_.size()));
    if (is_new) {
      built_.rows_.push_back(made);
    }
    return found->second;
  }

  State end(const Played& played, const Hand& dealer) {
    const Result result = settle(house_, played, dealer);
    built_.results_.at(static_cast<std::size_t>(result.ending)) = result;
    return static_cast<State>(result.ending);
  }

  State peek(const Hand& hand, unsigned up, const Hand& dealer) {
    const bool is_over = hand.is_two_card_21() || (house_.dealer_peeks && dealer.is_two_card_21());
    return is_over ? end({.is_blackjack = hand.is_two_card_21()}, dealer) : choose(hand, up, dealer);
  }

  State choose(const Hand& hand, unsigned up, const Hand& dealer) {
    if (hand.total >= 21) {
      return stand(hand, false, dealer);
    }
    if (adviser_.heeds_count(hand, up)) {
      return needs_rules;
    }
    switch (adviser_.play(hand, up, allowed_plays(house_, hand, 1), false, [] { return 0; })) {
      case Play::stand:
        return stand(hand, false, dealer);
      case Play::hit: {
        State& known = hits_[(((hand.index * ten) + up - 1) * ten) + hole_of(up, dealer) - 1];
        return known = known != 0 ? known : state([&](unsigned card) { return choose(*hand.with[card], up, dealer); });
      }
      case Play::double_down:
        return state([&](unsigned card) { return stand(*hand.with[card], true, dealer); });
      case Play::surrender:
        return end({.surrendered = true}, dealer);
      case Play::split:
        break;
    }
    return needs_rules;
  }

  static unsigned hole_of(unsigned up, const Hand& dealer) { return dealer.total - (dealer.is_soft ? 10U : 0U) - up; }

  State stand(const Hand& hand, bool doubled, const Hand& dealer) {
    const Played played{.totals = {hand.total}, .doubled = {doubled}};
    if (!played.needs_dealer() || !house_.dealer_hits(dealer)) {
      return end(played, dealer);
    }
    State& known = stands_.at(hand.total).at(dealer.total)[(doubled ? 2U : 0U) + (dealer.is_soft ? 1U : 0U)];
    return known = known != 0 ? known : state([&](unsigned card) { return stand(hand, doubled, *dealer.with[card]); });
  }

  Automaton& built_;
  const House& house_;
  const Player& player_;
  const Adviser& adviser_;
  std::map<Row, State> by_row_;
  // These are the states that have been made, or 0.
  std::vector<State> hits_ = std::vector<State>(all_hands().size() * ten * ten);
  std::array<std::array<std::array<State, 4>, 18>, 22> stands_{};
};

Automaton::Automaton(const Rules& rules, const Adviser& adviser) : rows_(needs_rules + 1) {
  const Row start = Builder(*this, rules, adviser).deal();
  std::fill_n(rows_.begin(), end_states, start);
  for (State state = end_states; state < needs_rules; ++state) {
    rows_[state].fill(state - 1);
  }
}

}  // namespace longrun::blackjack
