// The order of unseen cards does not matter, so the hole card is treated as if it were drawn after the player's. Where
// the dealer peeks, a hand's worth leaves out the deals with a dealer's blackjack, and `share` adds those once.

#include "games/blackjack/blackjack_solver.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace longrun::blackjack {
namespace {

// The second cards of split hands might as well be dealt before any hand is played. Each either pairs, and is split
// again, or does not. That some other card does not pair is 1 less that it does, so every case is a sum of terms in
// which j more of the pair's card are gone, and one hand is played. These are the weights of those terms.
struct SplitTerms {
  using ByGone = std::array<double, std::size_t{2} * max_split_hands>;
  // The hand's second card is any card, or one that does not pair.
  ByGone any{};
  ByGone unpaired{};

  explicit SplitTerms(unsigned limit) { deal(limit, 2, 0); }

  void deal(unsigned limit, unsigned hands, unsigned settled) {
    if (hands < limit && settled < hands) {
      deal(limit, hands + 1, settled);
      deal(limit, hands, settled + 1);
      return;
    }
    add(any, hands - settled, hands - 2, settled);
    if (settled > 0) {
      add(unpaired, settled, hands - 2, settled - 1);
    }
  }

  static void add(ByGone& terms, double weight, unsigned paired, unsigned others) {
    for (unsigned more = 0; more <= others; ++more) {
      terms.at(paired + more) += weight;
      weight *= -static_cast<double>(others - more) / (more + 1);
    }
  }
};

Play best_play(const PlayValues& values, Plays allowed) {
  std::size_t best = 0;
  for (std::size_t play = 1; play < values.size(); ++play) {
    best = has(allowed, static_cast<Play>(play)) && values[play] > values[best] ? play : best;
  }
  return static_cast<Play>(best);
}

// The best play, and those to fall back on where it is not allowed.
Plays best_advice_of(const PlayValues& values) {
  Plays advice = 0;
  for (std::size_t last = 1; last < values.size(); ++last) {
    advice |= only(best_play(values, static_cast<Plays>((2U << last) - 1)));
  }
  return advice;
}

// Values hands by one set of advice, with the up card and perhaps others gone from the shoe.
class Valuer {
 public:
  Valuer(Dealer& dealer, const HandAdvice& advice, Cards others = 0)
      : dealer_(dealer),
        house_(dealer.house()),
        advice_(advice),
        gone_(others + one_card(dealer.up())),
        places_(advice.size()) {
    for (unsigned card = ace; card <= ten; ++card) {
      copies_[card] = static_cast<int>(house_.copies_of(card) - count_of(gone_, card));
      left_ += copies_[card];
    }
  }

  [[nodiscard]] bool holds(const Hand& hand) const {
    return std::ranges::all_of(chart_order, [&](unsigned card) { return copies(hand, card) >= 0; });
  }

  Worth share() {
    ByCard<ByCard<std::optional<Worth>>> known;
    const Worth round = draw(empty_hand(), [&](unsigned first) {
      return draw(*empty_hand().with[first], [&](unsigned second) {
        std::optional<Worth>& value = known[std::min(first, second)][std::max(first, second)];
        return value ? *value : value.emplace(dealt(*empty_hand().with[first]->with[second]));
      });
    });
    Worth share;
    share.add((copies_[dealer_.up()] + 1.0) / (left_ + 1), round);
    return share;
  }

  PlayValues values(const Hand& hand, Plays plays) {
    if (hand.is_two_card_21()) {
      return {dealt(hand).net / in_play(hand)};
    }
    PlayValues values;
    for (std::size_t place = 0; place < values.size(); ++place) {
      if (const auto play = static_cast<Play>(place); has(plays & allowed_plays(house_, hand, 1), play)) {
        values[place] = worth(hand, play).net / in_play(hand);
      }
    }
    return values;
  }

 private:
  [[nodiscard]] int copies(const Hand& hand, unsigned card) const {
    return copies_[card] - static_cast<int>(count_of(hand.cards, card));
  }

  // The chance of drawing a card, with this hand and perhaps one more card dealt.
  [[nodiscard]] double chance_of(unsigned card, const Hand& hand, unsigned more = 0) const {
    return static_cast<double>(copies(hand, card) - (more == card ? 1 : 0)) / (left_ - hand.size - (more != 0 ? 1 : 0));
  }

  [[nodiscard]] double blackjack_chance(const Hand& hand, unsigned more = 0) const {
    const unsigned hole = ace + ten - dealer_.up();
    return hole == ace || hole == ten ? chance_of(hole, hand, more) : 0;
  }

  // The chance that the hand comes to be played.
  [[nodiscard]] double in_play(const Hand& hand, unsigned more = 0) const {
    return house_.dealer_peeks ? 1 - blackjack_chance(hand, more) : 1;
  }

  // The mean of `worth_with(card)` over the next card.
  template <class WorthWith>
  Worth draw(const Hand& hand, WorthWith worth_with) {
    Worth sum;
    for (unsigned card = ace; card <= ten; ++card) {
      if (copies(hand, card) > 0) {
        sum.add(chance_of(card, hand), worth_with(card));
      }
    }
    return sum;
  }

  Worth dealt(const Hand& hand) {
    if (hand.is_two_card_21()) {
      return {.net = (1 - blackjack_chance(hand)) * house_.blackjack_pay(), .stake = 1};
    }
    Worth value = advised(hand, 1);
    value.add(1 - in_play(hand), {.net = -1, .stake = 1});
    return value;
  }

  Worth advised(const Hand& hand, unsigned hands) {
    return worth(hand, play_of(advice_[hand.index], allowed_plays(house_, hand, hands)));
  }

  Worth worth(const Hand& hand, Play play) {
    if (play == Play::stand) {
      return stand(hand);
    }
    if (play == Play::split) {
      return split(hand.pair);
    }
    if (play == Play::surrender) {
      return {.net = ((1 - blackjack_chance(hand)) * 0.5) - in_play(hand), .stake = in_play(hand)};
    }
    const Worth once = draw(hand, [&](unsigned card) {
      if (hand.with[card]->is_bust()) {
        const double stake = in_play(hand, card);
        return Worth{.net = -stake, .stake = stake};
      }
      return play == Play::hit ? play_on(*hand.with[card]) : stand(*hand.with[card]);
    });
    return play == Play::hit ? once : Worth{once.net * 2, once.stake * 2};
  }

  Worth stand(const Hand& hand) {
    const auto& ends = dealer_.ends(gone_ + hand.cards);
    // It starts as a win of every hand. A push takes 1 from that and a loss 2.
    double net = 1 - (ends.back() * (house_.dealer_peeks ? 1 : 2));
    for (unsigned total = std::max(17U, unsigned{hand.total}); total <= 21; ++total) {
      net -= ends[total - 17] * (total == hand.total ? 1 : 2);
    }
    return {.net = net, .stake = in_play(hand)};
  }

  // A hand of three cards or more.
  Worth play_on(const Hand& hand) {
    if (places_[hand.index] == 0) {
      played_on_.push_back(worth(hand, has(advice_[hand.index], Play::hit) ? Play::hit : Play::stand));
      places_[hand.index] = static_cast<std::uint16_t>(played_on_.size());
    }
    return played_on_[places_[hand.index] - 1U];
  }

  Worth split(unsigned card) {
    const SplitTerms terms(house_.hand_limit(card));
    const Hand& half = *empty_hand().with[card];
    Worth sum;
    double chance = 1;
    for (unsigned more = 0; more + 4 <= 2 * house_.hand_limit(card) && static_cast<int>(more) + 2 <= copies_[card];
         ++more) {
      Valuer valuer(dealer_, advice_, gone_ - one_card(dealer_.up()) + ((more + 1) * one_card(card)));
      sum.add(chance, valuer.draw(half, [&](unsigned second) {
        const Hand& hand = *half.with[second];
        Worth term;
        term.add(terms.any.at(more) + (second == card ? 0 : terms.unpaired.at(more)),
                 card == ace ? valuer.stand(hand) : valuer.advised(hand, max_split_hands));
        return term;
      }));
      chance *= valuer.chance_of(card, half);
    }
    return sum;
  }

  Dealer& dealer_;
  const House& house_;
  const HandAdvice& advice_;
  Cards gone_;
  ByCard<int> copies_{};
  int left_ = 0;
  // Each hand's place in `played_on_`, from 1, or 0.
  std::vector<std::uint16_t> places_;
  std::vector<Worth> played_on_;
};

constexpr Plays any_play = UINT8_MAX;
constexpr auto any_but_split = static_cast<Plays>(~only(Play::split));

// What is worth trying in one cell of a chart: each play that is best, or nearly so, for some short hand in it.
struct Trials {
  Plays start = 0;
  // These are the plays that only two cards allow, and the choice between hitting and standing.
  std::set<Plays> first_plays;
  std::set<Plays> last_plays;

  void add(const Hand& hand, const PlayValues& values) {
    constexpr double near = 0.005;
    for (std::size_t favoured = 0; favoured < values.size(); ++favoured) {
      PlayValues nudged = values;
      if (std::optional<double>& value = nudged[favoured]) {
        *value += near;
      }
      const Plays advice = best_advice_of(nudged);
      const Play play = play_of(advice, any_play);
      const auto first = static_cast<Plays>(play > Play::hit ? only(play) | (advice & only(Play::split)) : 0);
      const Plays last = only(has(advice, Play::hit) ? Play::hit : Play::stand);
      start = start == 0 ? static_cast<Plays>(first | last) : start;
      last_plays.insert(last);
      if (hand.size == 2) {
        first_plays.insert(first);
      }
    }
  }

  [[nodiscard]] std::vector<Plays> others_than(Plays advice) const {
    std::vector<Plays> others;
    for (const Plays first : first_plays) {
      for (const Plays last : last_plays) {
        others.push_back(static_cast<Plays>(first | last));
      }
    }
    std::erase_if(others, [&](Plays other) { return advice_code(other) == advice_code(advice); });
    return others;
  }
};

std::array<Trials, chart_rows> trials_of(Dealer& dealer, const HandAdvice& best) {
  constexpr unsigned longest = 5;
  std::array<Trials, chart_rows> trials;
  Valuer valuer(dealer, best);
  for (const Hand& hand : all_hands()) {
    if (hand.size >= 2 && hand.size <= longest && hand.total < 21 && valuer.holds(hand)) {
      trials[total_row(hand)].add(hand, valuer.values(hand, any_but_split));
      if (hand.pair != 0) {
        trials[row_of(hand)].add(hand, valuer.values(hand, any_play));
      }
    }
  }
  return trials;
}

}  // namespace

HandAdvice Solver::best_advice() {
  HandAdvice advice(all_hands().size(), only(Play::stand));
  Valuer valuer(dealer_, advice);
  // A split needs the advice for every hand that it can lead to, so it is weighed last.
  for (const Plays plays : {any_but_split, any_play}) {
    for (auto hand = all_hands().rbegin(); hand->size != 1; ++hand) {
      if (hand->total < 21 && (plays != any_play || hand->pair != 0) && valuer.holds(*hand)) {
        advice[hand->index] = best_advice_of(valuer.values(*hand, plays));
      }
    }
  }
  return advice;
}

ChartColumn Solver::best_column(const HandAdvice& best) {
  const std::array<Trials, chart_rows> trials = trials_of(dealer_, best);
  ChartColumn column{};
  std::ranges::transform(trials, column.begin(), &Trials::start);
  const auto net_of = [&](const ChartColumn& tried) { return share(advice_of(dealer_.house(), tried)).net; };
  double most = net_of(column);
  for (ChartColumn before{}; std::exchange(before, column) != column;) {
    for (std::size_t row = 0; row < chart_rows; ++row) {
      for (const Plays advice : trials[row].others_than(column[row])) {
        ChartColumn trial = column;
        trial[row] = advice;
        if (const double net = net_of(trial); net > most) {
          most = net;
          column = trial;
        }
      }
    }
  }
  return column;
}

Worth Solver::share(const HandAdvice& advice, Cards burnt) { return Valuer(dealer_, advice, burnt).share(); }

PlayValues Solver::values(const HandAdvice& advice, const Hand& hand) {
  return Valuer(dealer_, advice).values(hand, any_play);
}

Solution::Solution(const Rules& rules) {
  const auto& [house, player] = rules;
  Strategy played;
  solvers_.reserve(ten);
  for (unsigned up = ace; up <= ten; ++up) {
    Solver& solver = solvers_.emplace_back(house, up);
    best[up] = solver.best_advice();
    basic[up] = solver.best_column(best[up]);
    played[up] = player.method == Player::Method::best
                     ? best[up]
                     : advice_of(house, (player.method == Player::Method::basic ? basic : player.chart)[up]);
    best_worth.add(1, solver.share(best[up]));
    basic_worth.add(1, solver.share(advice_of(house, basic[up])));
    played_worth.add(1, solver.share(played[up]));
  }
  adviser = Adviser(std::move(played), player.indices);
}

PlayValues Solution::values(const Hand& hand, unsigned up) const {
  const std::scoped_lock lock(mutex_);
  const auto [known, is_new] = values_.try_emplace({hand.index, up});
  return is_new ? known->second = solvers_[up - 1].values(best[up], hand) : known->second;
}

ByCard<double> Solution::removal_effects() const {
  const std::scoped_lock lock(mutex_);
  ByCard<double> effects{};
  effects.fill(-played_worth.net);
  for (unsigned up = ace; up <= ten; ++up) {
    for (unsigned card = ace; card <= ten; ++card) {
      effects[card] += solvers_[up - 1].share(adviser.strategy()[up], one_card(card)).net;
    }
  }
  return effects;
}

}  // namespace longrun::blackjack
