#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/support/text.hpp"
#include "games/lua/memory.hpp"
#include "games/play/narration.hpp"
#include "games/script/game/carrying_game.hpp"
#include "games/script/game/script_model.hpp"
#include "games/script/game/script_rules.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::script {
namespace {

constexpr std::size_t max_calls_told = 10'000;

// It only winds the draws forward, so it takes pays that an `InterpretedGame` could not count.
class UncountedGame final : public InterpretedGame {
 public:
  using InterpretedGame::InterpretedGame;
  using InterpretedGame::player;

  Round play(Draws& draws) const override {
    player().play(draws, plan());
    return {};
  }
};

// A step ends with each call and each choice. One that has only draws which the script has named runs on into the next.
class RoundTeller {
 public:
  RoundTeller(BetPlayer& player, const Plan& plan, Draws& draws, Chooser& chooser)
      : player_(player), plan_(plan), draws_(draws), chooser_(chooser) {
    Dealer& dealer = player.dealer();
    dealer.draws_whole_hands = plan.graph.has_value();
    dealer.last_draw = [this] { return follower_ ? follower_->last_draw() : 0; };
    player.interpreter().decide = [this](const Offer& offer) { return choose(offer); };
    if (plan.graph) {
      follower_.emplace(*plan.graph, draws);
    }
  }

  RoundTeller(const RoundTeller&) = delete;
  RoundTeller& operator=(const RoundTeller&) = delete;
  ~RoundTeller() { player_.dealer().last_draw = nullptr; }

  RoundTrace tell(const std::string& bet) {
    Interpreter& interpreter = player_.interpreter();
    Path path;
    std::string state = interpreter.first_state();
    std::uint64_t raised = 0;
    bool is_last = false;
    for (std::size_t calls = 0; !is_last; ++calls) {
      if (calls == max_calls_told) {
        interpreter.fail(fmt::format(
            "'play' has returned nothing {} times in this round, which is too long to show, and may never end",
            with_commas(max_calls_told)));
      }
      path.start(follower_ ? &*follower_ : &draws_);
      cards_told_ = 0;
      is_last = interpreter.call_aloud(
          state, path, [&](std::string line) { step_.events.push_back(std::move(line)); },
          [&](const std::string& name, const std::string& json) {
            step_.custom_events.push_back({.line = step_.events.size(), .name = name, .json = json});
            step_.events.push_back(custom_event_words(name, json));
          });
      player_.check_raised(raised += player_.end().raised);
      const bool has_news = take_news();
      if (!is_last && (!interpreter.names_draws() || path.draws().empty())) {
        step_.events.push_back("The state is " + lua::state_text(state));
      }
      if (!step_.events.empty() || (has_news && cards_told_ > 0) ||
          (is_last && (!step_.chance.empty() || trace_.steps.empty()))) {
        end_step();
      }
    }
    const RoundEnd end{.pay = player_.end().pay, .name = player_.end().name, .raised = raised};
    trace_.pay = end.pay.fraction();
    trace_.raised = end.stake() - 1;
    trace_.hit = end.pay.numerator > 0;
    const int lead = cmp(trace_.pay, end.stake());
    const char* result = lead > 0 ? "wins" : "loses";
    const char* verdict = lead == 0 ? "breaks even" : result;
    trace_.result = fmt::format("{}{}{} for a stake of {}.", end.name.empty() ? "" : end.name + ". ",
                                bet.empty() ? "" : fmt::format("The bet on {} {}. ", bet, verdict),
                                pay_in_words(end.pay), stake_in_words(raised));
    return std::move(trace_);
  }

 private:
  // It adds the latest draws and cards to the step, and says whether there were any.
  bool take_news() {
    const std::string words = player_.interpreter().take_draw_words();
    step_.chance += (step_.chance.empty() || words.empty() ? "" : ", ") + words;
    step_.hands.clear();
    std::size_t count = 0;
    for (const auto& [label, dealt] : player_.dealer().hands()) {
      RoundTrace::Hand& hand = step_.hands.emplace_back(RoundTrace::Hand{.label = label});
      std::ranges::for_each(dealt, [&](cards::Card card) { hand.cards.push_back({.name = cards::name_of(card)}); });
      count += dealt.size();
    }
    return std::exchange(cards_told_, count) < count || !words.empty();
  }

  void end_step() {
    step_.title = fmt::format("Step {}", trace_.steps.size() + 1);
    trace_.steps.push_back(std::exchange(step_, {}));
  }

  std::uint32_t choose(const Offer& offer) {
    take_news();
    end_step();
    if (!follower_) {
      return static_cast<std::uint32_t>(chooser_.choose(
          trace_,
          {.options = {offer.options.begin(), offer.options.end()}, .advised = option_by_rule(offer, plan_.obstacle)}));
    }
    return follower_->take(static_cast<std::uint32_t>(chooser_.choose(trace_, follower_->choice(plan_.policy))),
                           plan_.policy);
  }

  BetPlayer& player_;
  const Plan& plan_;
  Draws& draws_;
  Chooser& chooser_;
  std::optional<GraphFollower> follower_;
  RoundTrace trace_;
  Step step_;
  std::size_t cards_told_ = 0;
};

class ScriptNarrator final : public MachineNarrator {
 public:
  ScriptNarrator(ScriptBet bet, SolvedBet solved, std::function<std::string()> rules)
      : bet_name_(bet.name),
        own_game_(std::move(bet), solved.plan),
        solved_(std::move(solved)),
        rules_(std::move(rules)) {}

  [[nodiscard]] const Game& game() const override {
    return solved_.experiment.game && (solved_.plan->graph || solved_.experiment.game->carries())
               ? *solved_.experiment.game
               : own_game_;
  }
  [[nodiscard]] std::string rules() const override { return rules_(); }

  [[nodiscard]] std::uint64_t credit() const override { return units_in_bet; }
  [[nodiscard]] std::vector<std::uint32_t> find_stops(const std::vector<std::string>& /*words*/) const override {
    throw InputError("a script makes its own draws; write 'spin' alone");
  }

  RoundTrace tell(Draws& draws) const override {
    Chooser chooser;
    return tell_choosing(draws, chooser);
  }

  RoundTrace tell_choosing(Draws& draws, Chooser& chooser) const override {
    BetPlayer& player = own_game_.player();
    if (!player.bet().carries()) {
      return RoundTeller(player, *solved_.plan, draws, chooser).tell(bet_name_);
    }
    std::string& carry = draws.state<Carried>().bytes;
    player.start_from(carry);
    RoundTrace trace = RoundTeller(player, *solved_.plan, draws, chooser).tell(bet_name_);
    carry = player.end().carry;
    trace.steps.back().events.push_back(
        "It keeps " + lua::state_text(carry.empty() ? player.bet().first_carry : carry) + " for the next round");
    return trace;
  }

 private:
  std::string bet_name_;
  UncountedGame own_game_;
  SolvedBet solved_;
  std::function<std::string()> rules_;
};

}  // namespace

std::unique_ptr<Narrator> make_narrator(ScriptBet bet, SolvedBet solved, std::function<std::string()> rules) {
  return std::make_unique<ScriptNarrator>(std::move(bet), std::move(solved), std::move(rules));
}

}  // namespace longrun::script
