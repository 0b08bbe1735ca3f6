#include <fmt/format.h>

#include "analysis/report/figures.hpp"
#include "games/play/narration.hpp"
#include "games/video_poker/video_poker.hpp"

namespace longrun::video_poker {
namespace {

std::string coins(std::int64_t parts) { return show_number(static_cast<double>(parts) / parts_of_coin); }

Step step_of(std::string title, const Hand& hand, unsigned hold, const Prize& prize) {
  RoundTrace::Hand shown{.value = prize.pay > 0 ? prize.name : ""};
  for (unsigned place = 0; place < hand_size; ++place) {
    shown.cards.push_back({.name = card_name(hand[place]), .is_held = (hold >> place) % 2 != 0});
  }
  return {.title = std::move(title), .hands = {shown}};
}

class DrawNarrator final : public MachineNarrator {
 public:
  explicit DrawNarrator(std::shared_ptr<const VideoPoker> game) : game_(std::move(game)) {}

  [[nodiscard]] const Game& game() const override { return *game_; }
  [[nodiscard]] std::uint64_t credit() const override { return parts_of_coin; }

  [[nodiscard]] std::string rules() const override {
    constexpr std::array wilds{"", " Twos are wild.", " The deck has a joker, which is wild."};
    std::string text = fmt::format(
        "You are dealt five cards. Hold any of them, and the rest are replaced from the same deck.{}\n"
        "The hand gets the best of these pays that it qualifies for, with the stake:\n",
        wilds.at(static_cast<std::size_t>(game_->table().wild)));
    for (const Prize& prize : game_->table().prizes) {
      text += prize.pay > 0 ? fmt::format("  {}: {}\n", prize.name, coins(prize.pay)) : "";
    }
    return text;
  }

  RoundTrace tell(Draws& draws) const override {
    Chooser chooser;
    return tell_choosing(draws, chooser);
  }

  RoundTrace tell_choosing(Draws& draws, Chooser& chooser) const override {
    const PayTable& table = game_->table();
    const Deal deal(table.deck_size(), draws);
    const Hand dealt = hand_of(deal.hand);
    RoundTrace trace{.steps = {step_of("Deal", dealt, 0, table.prizes[table.prize_of(dealt)])}};
    RoundTrace::Choice choice{.advised = game_->holds()[number_of(deal.hand)], .holds_cards = true};
    const auto unit = static_cast<double>(game_->solution().draw_weight() * parts_of_coin);
    for (const std::int64_t value : game_->solution().hold_values(dealt)) {
      choice.options.push_back("to hold " + held_cards(dealt, static_cast<unsigned>(choice.values.size())));
      choice.values.push_back((static_cast<double>(value) / unit) - 1);
    }
    const auto hold = static_cast<unsigned>(chooser.choose(trace, choice));
    const Prize& prize = table.prizes[table.prize_of(deal.after(hold))];
    trace.steps.push_back(step_of("Draw", deal.after(hold), hold, prize));
    trace.pay = ratio(prize.pay, parts_of_coin);
    trace.hit = prize.pay > 0;
    trace.result = trace.hit ? fmt::format("{} pays {}.", prize.name, coins(prize.pay)) : "No win.";
    return trace;
  }

 private:
  std::shared_ptr<const VideoPoker> game_;
};

}  // namespace

std::string card_name(cards::Card card) { return card == joker_card ? "Joker" : cards::name_of(card); }

std::string held_cards(const Hand& hand, unsigned hold) {
  std::string text;
  for (unsigned place = 0; place < hand_size; ++place) {
    text += (hold >> place) % 2 != 0 ? (text.empty() ? "" : " ") + card_name(hand[place]) : "";
  }
  return text.empty() ? "nothing" : text;
}

std::unique_ptr<Narrator> make_narrator(std::shared_ptr<const VideoPoker> game) {
  return std::make_unique<DrawNarrator>(std::move(game));
}

}  // namespace longrun::video_poker
