#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/support/text.hpp"
#include "games/lua/memory.hpp"
#include "games/play/narration.hpp"
#include "games/script/game/script_game.hpp"
#include "games/script/game/script_model.hpp"
#include "games/script/game/script_rules.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::script {
namespace {

constexpr std::size_t max_calls_told = 10'000;

std::string draws_in_words(const Path& path) {
  std::vector<std::string> draws;
  for (const Path::Draw& draw : path.draws()) {
    draws.push_back(fmt::format("{} of {}", draw.place + 1, draw.sum_count > 0 ? draw.sum_count : draw.range));
  }
  return draws.empty() ? "" : fmt::format("draws {}", fmt::join(draws, ", "));
}

// It only winds the draws forward, so it takes pays that an `InterpretedGame` could not count.
class UncountedGame final : public Game {
 public:
  explicit UncountedGame(ScriptBet bet) : bet_(std::move(bet)) {}

  [[nodiscard]] BetPlayer& player() const { return players_.get(bet_); }

  [[nodiscard]] std::size_t outcome_count() const override { return 1; }
  [[nodiscard]] std::uint64_t block_rounds() const override { return script_block_rounds; }
  Round play(Draws& draws) const override {
    player().play(draws);
    return {};
  }

 private:
  ScriptBet bet_;
  PerThread<BetPlayer> players_;
};

class ScriptNarrator final : public MachineNarrator {
 public:
  ScriptNarrator(ScriptBet bet, std::string description)
      : game_(std::move(bet)), description_(std::move(description)) {}

  [[nodiscard]] const Game& game() const override { return game_; }
  [[nodiscard]] std::string rules() const override {
    return description_.empty() ? "" : printable(description_) + "\n";
  }

  [[nodiscard]] std::uint64_t credit() const override { return InterpretedGame::units_in_bet; }
  [[nodiscard]] std::uint64_t stake() const override { return credit(); }
  [[nodiscard]] bool draws_by_round() const override { return false; }
  [[nodiscard]] std::vector<std::uint32_t> find_stops(const std::vector<std::string>& /*words*/) const override {
    throw InputError("a script makes its own draws; write 'spin' alone");
  }
  RoundTrace tell_from(const std::vector<std::uint32_t>& /*stops*/, Draws& draws) const override { return tell(draws); }

  RoundTrace tell(Draws& draws) const override {
    BetPlayer& player = game_.player();
    RoundTrace trace;
    Path path;
    std::string state = player.interpreter().first_state();
    for (bool is_last = false; !is_last;) {
      if (trace.steps.size() == max_calls_told) {
        player.interpreter().fail(fmt::format(
            "'play' has returned nothing {} times in this round, which is too long to show, and may never end",
            with_commas(max_calls_told)));
      }
      Step step{.title = fmt::format("Step {}", trace.steps.size() + 1)};
      path.start(&draws);
      is_last = player.interpreter().call_aloud(state, path,
                                                [&](std::string line) { step.events.push_back(std::move(line)); });
      step.chance = draws_in_words(path);
      if (!is_last) {
        step.events.push_back("The state is " + lua::state_text(state));
      }
      trace.steps.push_back(std::move(step));
    }
    const auto& [pay, name] = player.end();
    trace.pay = pay.fraction();
    trace.hit = pay.numerator > 0;
    trace.result = fmt::format("{}{}{} for a stake of 1.", name, name.empty() ? "" : ". ", pay_in_words(pay));
    return trace;
  }

 private:
  UncountedGame game_;
  std::string description_;
};

}  // namespace

std::unique_ptr<Narrator> make_narrator(ScriptBet bet, std::string description) {
  return std::make_unique<ScriptNarrator>(std::move(bet), std::move(description));
}

}  // namespace longrun::script
