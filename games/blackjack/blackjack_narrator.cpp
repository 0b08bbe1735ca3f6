#include <fmt/format.h>

#include "analysis/report/figures.hpp"
#include "engine/support/text.hpp"
#include "games/blackjack/blackjack.hpp"
#include "games/cards/card.hpp"
#include "games/play/narration.hpp"

namespace longrun::blackjack {
namespace {

std::string total_in_words(const Hand& hand, bool was_split) {
  if (hand.is_bust()) {
    return "bust";
  }
  if (hand.is_two_card_21() && !was_split) {
    return "blackjack";
  }
  return hand.size < 2 ? "" : (hand.is_soft ? "soft " : "") + std::to_string(hand.total);
}

// It stands between the rules and the game's own player, notes each card, and lets the chooser overrule that player.
template <class OwnSeat>
class ToldSeat {
 public:
  ToldSeat(const Blackjack& game, const ShoeState& state, OwnSeat& seat, Chooser& chooser, RoundTrace& trace)
      : game_(game), shuffles_(state.shuffles), seat_(seat), chooser_(chooser), trace_(trace) {
    for (unsigned dealt = 0; dealt < state.dealt; ++dealt) {
      ++seen_[state.shoe.card_at(dealt)];
    }
  }

  unsigned deal(unsigned where) {
    const unsigned card = seat_.deal(where);
    Shown& shown = where < to_dealer ? hands_.at(where) : dealer_;
    shown.hand = shown.hand->with[card];
    shown.faces.push_back({.name = face_of(card)});
    return card;
  }

  bool insures() {
    show(false, "Insurance");
    return chooser_.choose(trace_, {.options = {"no insurance", "insurance"}, .advised = seat_.insures() ? 1U : 0U}) ==
           1;
  }

  Play choose(unsigned number, const Hand& hand, unsigned up, Plays allowed, bool was_split) {
    const Play advised = seat_.choose(number, hand, up, allowed, was_split);
    // The exact values hold only for the one hand that has been dealt from a fresh shoe.
    const bool is_valued = !was_split && game_.rules().house.cut_card == 0;
    RoundTrace::Choice choice;
    std::vector<Play> plays;
    for (std::size_t place = 0; place < play_names.size(); ++place) {
      if (const auto play = static_cast<Play>(place); has(allowed, play)) {
        choice.advised = play == advised ? plays.size() : choice.advised;
        plays.push_back(play);
        choice.options.emplace_back(play_names.at(place));
        if (is_valued) {
          choice.values.push_back(game_.solution().values(hand, up).at(place).value_or(0));
        }
      }
    }
    show(false, was_split ? fmt::format("Hand {}", number + 1) : "Play");
    const Play play = plays.at(chooser_.choose(trace_, choice));
    if (play == Play::split) {
      const Hand* half = empty_hand().with[hand.pair];
      const std::vector<Face> faces = hands_[number].faces;
      hands_[number] = {half, {faces.front()}};
      hands_.insert(hands_.begin() + number + 1, Shown{half, {faces.back()}});
    }
    return play;
  }

  void show(bool is_over, const std::string& title) {
    Step step{.title = trace_.steps.empty() ? "Deal" : title};
    step.hands.push_back({"Dealer", dealer_.faces, is_over ? total_in_words(*dealer_.hand, false) : ""});
    if (trace_.steps.empty() && !opening.empty()) {
      step.events.push_back(opening);
    }
    if (!is_over) {
      step.hands.front().cards.back() = {.name = "?"};
    }
    for (const Shown& shown : hands_) {
      step.hands.push_back({hands_.size() > 1 ? fmt::format("Hand {}", step.hands.size()) : "Player", shown.faces,
                            total_in_words(*shown.hand, hands_.size() > 1)});
    }
    trace_.steps.push_back(std::move(step));
  }

  // What the first step says of the shoe.
  std::string opening;

 private:
  struct Shown {
    const Hand* hand = &empty_hand();
    std::vector<Face> faces;
  };

  // A shoe holds only values. Their suits and pictures take turns, so none is shown more often than the shoe has it.
  std::string face_of(unsigned card) {
    const std::uint64_t turn = (7 * std::uint64_t{seen_[card]++}) + (5 * shuffles_) + card;
    const auto rank = card == ace ? cards::ace : card + static_cast<unsigned>(card == ten ? turn / 4 % 4 : 0);
    return cards::name_of(cards::Card::of(rank, static_cast<unsigned>(turn % cards::suit_count) + 1));
  }

  const Blackjack& game_;
  std::uint64_t shuffles_;
  OwnSeat& seat_;
  Chooser& chooser_;
  RoundTrace& trace_;
  ByCard<unsigned> seen_{};
  Shown dealer_;
  std::vector<Shown> hands_ = std::vector<Shown>(1);
};

class BlackjackNarrator final : public MachineNarrator {
 public:
  explicit BlackjackNarrator(std::shared_ptr<const Blackjack> game) : game_(std::move(game)) {}

  [[nodiscard]] const Game& game() const override { return *game_; }
  [[nodiscard]] std::uint64_t credit() const override {
    return static_cast<std::uint64_t>(parts_of_bet(game_->rules().house));
  }

  [[nodiscard]] std::string rules() const override {
    const House& house = game_->rules().house;
    constexpr std::array doubles{"any two cards", "hard 9 to 11", "hard 10 or 11"};
    const std::string splits =
        fmt::format("Pairs may be split, up to {} hands. Split aces get one card each, and {} be split again.",
                    house.max_hands, house.hand_limit(ace) > 2 ? "may" : "may not");
    return fmt::format(
        "Get nearer to 21 than the dealer, without passing it. An ace counts 1 or 11, and a picture 10.\n"
        "The shoe has {}, and is shuffled {}.\nA blackjack pays {}:{}, and insurance 2:1.\n"
        "The dealer {} soft 17, and {}.\nYou may double on {}, {} after a split.\n{}\n{}",
        counted(house.decks, "deck"),
        house.cut_card == 0 ? "for each round"
                            : fmt::format("once {} have been dealt", counted(house.cut_card, "card")),
        house.blackjack_win, house.blackjack_stake, house.dealer_hits_soft_17 ? "hits" : "stands on",
        house.dealer_peeks ? "checks for a blackjack before you play"
                           : "takes every stake with a blackjack, which is not checked for first",
        doubles.at(static_cast<std::size_t>(house.doubling)), house.double_after_split ? "also" : "but not",
        house.max_hands > 1 ? splits : "Pairs may not be split.",
        house.surrender
            ? "You may surrender your first two cards for half the bet, unless the dealer has a blackjack.\n"
            : "");
  }

  RoundTrace tell(Draws& draws) const override {
    Chooser chooser;
    return tell_choosing(draws, chooser);
  }

  RoundTrace tell_choosing(Draws& draws, Chooser& chooser) const override {
    const auto& [house, player] = game_->rules();
    ShoeState& state = game_->ready_shoe(draws);
    const bool is_new_shoe = state.dealt == 0;
    const int running = state.running;
    RoundTrace trace;
    const Dealt dealt = game_->deal_round(state, draws.bonus(), [&](auto& seat, Wager wager) {
      ToldSeat told(*game_, state, seat, chooser, trace);
      told.opening = is_new_shoe ? "A new shoe" : "";
      if (player.counts()) {
        const int true_count = seat.count().true_count();
        told.opening += fmt::format("{}unning count {:g}, true count {}, bet {}", is_new_shoe ? "; r" : "R",
                                    running / 2.0, true_count, wager.bet);
      }
      const Result result = play_round(house, told, wager.spare_halves);
      told.show(true, "Result");
      return result;
    });
    const auto in_bets = [&](int parts) { return ratio(std::int64_t{parts} * dealt.bet, parts_of_bet(house)); };
    trace.pay = in_bets(dealt.result.stake + dealt.result.net);
    trace.raised = in_bets(dealt.result.stake) - 1;
    trace.hit = trace.pay > 0;
    trace.result =
        fmt::format("{}. {} back for a stake of {}.", ending_names.at(static_cast<std::size_t>(dealt.result.ending)),
                    show_number(to_double(trace.pay)), show_number(to_double(trace.raised + 1)));
    return trace;
  }

 private:
  std::shared_ptr<const Blackjack> game_;
};

}  // namespace

std::unique_ptr<Narrator> make_narrator(std::shared_ptr<const Blackjack> game) {
  return std::make_unique<BlackjackNarrator>(std::move(game));
}

}  // namespace longrun::blackjack
