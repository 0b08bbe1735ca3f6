#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "engine/support/text.hpp"
#include "games/lua/tokens.hpp"
#include "games/script/game/script_solver.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::script {
namespace {

// These are random, unless they have been stacked.
class StackedDraws final : public Draws {
 public:
  // The next cards from one pack are then a straight flush, from this card down.
  void stack(std::uint32_t top_card) { above_next_ = top_card + 1; }

  std::uint32_t below(std::uint32_t range) override {
    const std::uint32_t above =
        std::exchange(above_next_, above_next_ - std::min<std::uint32_t>(above_next_, cards::suit_count));
    return above > 0 && above <= range ? above - 1 : random_.below(range);
  }

 private:
  StreamDraws random_{Stream(Block())};
  std::uint32_t above_next_ = 0;
};

class SymmetryTester {
 public:
  explicit SymmetryTester(const ScriptBet& bet) : player_(bet) {}

  // A special suit is mostly that of a royal flush, which chance would hardly deal.
  void stack(std::uint32_t top_card) { sources_.cards.stack(top_card); }

  void test_round() {
    const Sources start = sources_;
    const Result plain = play(sources_, {}, plain_carry_);
    Sources for_order = start;
    if (play(for_order, {.reorders = true}, reordered_carry_) != plain && !other_choices_may_give(plain, start)) {
      player_.interpreter().fail(
          "the pay depends on the order of the cards of one deal, which means nothing; sort them, or deal them one at "
          "a time");
    }
    // The suits of a game that carries a state are never merged.
    if (player_.bet().suits_alike && !player_.bet().carries()) {
      Sources for_suits = start;
      std::string no_carry;
      std::ranges::next_permutation(suits_.suits);
      if (play(for_suits, suits_, no_carry) != plain) {
        player_.interpreter().fail(
            "'suits_alike' is true, but a round pays differently when its suits are swapped; leave that key out");
      }
    }
  }

 private:
  // This is the pay and the extra stakes.
  using Result = std::pair<Pay, std::uint64_t>;

  // Choices have a stream of their own, so that other choices meet the same cards.
  struct Sources {
    StackedDraws cards;
    StreamDraws choices{Stream(Block{.index = 1})};
  };

  Result play(Sources& sources, const Dealer::Disguise& disguise, std::string& carry) {
    player_.interpreter().decide = [&](const Offer& offer) { return sources.choices.below(count_of(offer)); };
    player_.dealer().disguise = disguise;
    player_.start_from(carry);
    const RoundEnd& end = player_.play(sources.cards);
    carry = end.carry;
    return {end.pay, end.raised};
  }

  // A choice may go by a card's place, as in "keep the first". Then another choice gives the same result when the cards
  // are in another order. A search that is cut short gives the script the benefit of the doubt.
  bool other_choices_may_give(const Result& wanted, const Sources& start) {
    constexpr std::size_t max_choices = 16;
    // Each choice has the option that is taken, and the number of its options.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> trail;
    for (; player_.bet().file->chooses && tries_left_ > 0; --tries_left_) {
      Sources sources = start;
      std::size_t made = 0;
      player_.interpreter().decide = [&](const Offer& offer) {
        if (made == trail.size() && made < max_choices) {
          trail.emplace_back(0, count_of(offer));
        }
        return ++made <= max_choices ? trail[made - 1].first : sources.choices.below(count_of(offer));
      };
      if (const RoundEnd& end = player_.play(sources.cards);
          Result(end.pay, end.raised) == wanted || made > max_choices) {
        return true;
      }
      while (!trail.empty() && ++trail.back().first == trail.back().second) {
        trail.pop_back();
      }
      if (trail.empty()) {
        return false;
      }
    }
    return player_.bet().file->chooses;
  }

  static std::uint32_t count_of(const Offer& offer) { return static_cast<std::uint32_t>(offer.options.size()); }

  BetPlayer player_;
  Sources sources_;
  Dealer::Disguise suits_;
  // The order of a deal may bear on the pay of a later round, so each order carries its own state.
  std::string plain_carry_;
  std::string reordered_carry_;
  int tries_left_ = 20'000;
};

}  // namespace

void test_symmetries(const ScriptBet& bet, const std::stop_token& stop) {
  constexpr std::uint32_t rounds = 2000;
  constexpr std::uint32_t stacked_rounds = 100;
  SymmetryTester tester(bet);
  for (std::uint32_t round = 0; round < rounds + stacked_rounds && !stop.stop_requested(); ++round) {
    if (round >= rounds) {
      tester.stack(cards::deck_size - 1 - (round % cards::suit_count));
    }
    tester.test_round();
  }
}

// A script that only writes cards out, as in { rank = 12, suit = 1 }, leaves suits to poker.rank, which favours none.
bool relies_on_suits_alike(const ScriptBet& bet) {
  if (!bet.suits_alike || !bet.file->deals || bet.carries()) {
    return false;
  }
  const lua::Tokens tokens(bet.file->source.code());
  const auto reads_suit = [](const lua::Token& word, const lua::Token& next) {
    return word.names("suit") && next.text != "=";
  };
  return std::ranges::adjacent_find(tokens, reads_suit) != tokens.end();
}

void check_merged_suits(const ScriptBet& bet, const Model& merged, const Model& unmerged) {
  const auto agree = [](const std::optional<Exact>& left, const std::optional<Exact>& right) {
    const Exact a = left.value_or(Exact());
    const Exact b = right.value_or(Exact());
    return std::abs(a.value - b.value) <= a.error_bound + b.error_bound + (1e-12 * std::abs(a.value));
  };
  const auto are_same = [&](const Outcome& a, const Outcome& b) {
    return a.name == b.name && a.pay == b.pay && a.stake == b.stake && agree(a.probability, b.probability);
  };
  // Choices that are worth the same may be made either way, which changes the outcomes but not the return.
  const bool has_fixed_outcomes =
      !bet.file->chooses && merged.outcomes.front().probability && unmerged.outcomes.front().probability;
  if (!agree(merged.measures.front().mean, unmerged.measures.front().mean) ||
      (has_fixed_outcomes && !std::ranges::equal(merged.outcomes, unmerged.outcomes, are_same))) {
    throw InputError(
        printable(bet.file->source.file().label) +
        ": 'suits_alike' is true, but some hand ends differently when its suits are swapped; leave that key out");
  }
}

}  // namespace longrun::script
