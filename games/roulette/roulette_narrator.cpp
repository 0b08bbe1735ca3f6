#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <utility>

#include "engine/support/text.hpp"
#include "games/roulette/roulette.hpp"

namespace longrun::roulette {
namespace {

class RouletteNarrator final : public TableNarrator {
 public:
  RouletteNarrator(std::shared_ptr<const Rules> rules, std::size_t bet)
      : rules_(std::move(rules)), bet_(rules_->board.bets().at(bet)), game_(make_game(rules_, bet)) {}

  [[nodiscard]] const Game& game() const override { return *game_; }

  RoundTrace tell(Draws& draws) const override {
    RoundTrace trace;
    const SpinEffect end = play_out(*rules_, bet_, draws, [&](std::size_t bin, const SpinEffect& effect) {
      trace.steps.push_back(step_of(bin, effect, trace.steps.size()));
    });
    trace.pay = ratio(end.half_chips(), 2 * bet_.chips());
    trace.stake = bet_.chips();
    trace.hit = end.kind == SpinEffect::Kind::won;
    trace.result = fmt::format("The bet on {} {}.", bet_.name, ending(end));
    return trace;
  }

  [[nodiscard]] std::string rules() const override {
    std::string text = fmt::format(
        "The ball lands in one of {} bins: 1 to 36, which are red or black, and {} in green.\n"
        "A bet wins if it covers that bin. A zero is neither even nor low, and is in no dozen or column.\n",
        rules_->wheel.bin_count(), counted(rules_->wheel.zeros(), "zero"));
    if (!rules_->wheel.is_fair()) {
      text += "The wheel is biased: its bins are not equally likely.\n";
    }
    if (rules_->even_money == EvenMoney::prison) {
      text += fmt::format("A zero puts even-money bets in prison. A win frees the stake, and another zero {} it.\n",
                          rules_->prison_zero == PrisonZero::stays ? "holds" : "loses");
    }
    return text;
  }

  [[nodiscard]] Step table_step(const std::vector<int>& numbers) const override {
    return step_of(static_cast<std::size_t>(numbers.at(0)), {}, 0);
  }

  [[nodiscard]] std::string progress_words(const std::string& /*bet*/, unsigned /*progress*/) const override {
    return " (in prison)";
  }

 private:
  [[nodiscard]] Step step_of(std::size_t bin, const SpinEffect& effect, std::size_t earlier) const {
    Step step{.title = earlier == 0 ? "Spin" : fmt::format("Spin {}", earlier + 1),
              .faces = {{{.name = fmt::format("{} {}", bin_name(bin), colour_name(colour_of(bin))),
                          .wins = effect.kind == SpinEffect::Kind::won}}}};
    unsigned odds = 0;
    for (const std::size_t place : rules_->board.spots_won_by(bin)) {
      const Spot& spot = rules_->board.spots()[place];
      if (std::exchange(odds, spot.odds) == spot.odds) {
        step.events.back() += ", " + spot.name;
      } else {
        step.events.push_back(fmt::format("Pays {} to 1: {}", spot.odds, spot.name));
      }
    }
    step.other_bet_events = step.events;
    if (effect.kind == SpinEffect::Kind::imprisoned) {
      step.events.push_back(fmt::format("The bet on {} {} prison", bet_.name, earlier == 0 ? "goes to" : "stays in"));
    }
    return step;
  }

  [[nodiscard]] std::string ending(const SpinEffect& effect) const {
    switch (effect.kind) {
      case SpinEffect::Kind::won:
        return bet_.is_called() ? fmt::format("wins: {} chips come back for {}", effect.half_chips() / 2, bet_.chips())
                                : fmt::format("wins {} to 1", effect.chips_won);
      case SpinEffect::Kind::halved:
        return "loses half, and half comes back";
      case SpinEffect::Kind::freed:
        return "is freed: the stake comes back";
      default:
        return "loses";
    }
  }

  std::shared_ptr<const Rules> rules_;
  const Bet& bet_;
  std::shared_ptr<const Game> game_;
};

}  // namespace

std::unique_ptr<Narrator> make_narrator(std::shared_ptr<const Rules> rules, std::size_t bet) {
  return std::make_unique<RouletteNarrator>(std::move(rules), bet);
}

std::string pay_words(const Rules& rules, const Bet& bet) {
  if (bet.is_called()) {
    std::set<unsigned> returns;
    for (std::size_t bin = 0; bin < rules.wheel.bin_count(); ++bin) {
      returns.insert(rules.effect(bet, bin, false).half_chips() / 2);
    }
    returns.erase(0);
    return fmt::format("{} for {}", fmt::join(returns, " or "), bet.chips());
  }
  std::string words = fmt::format("{} to 1", rules.board.spots()[bet.pieces.front().spot].odds);
  if (rules.is_even_money(bet) && rules.even_money != EvenMoney::lose) {
    words += rules.even_money == EvenMoney::partage ? "; half back on a zero" : "; prison on a zero";
  }
  return words;
}

}  // namespace longrun::roulette
