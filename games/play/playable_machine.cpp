#include <fmt/format.h>

#include "games/play/narration.hpp"
#include "games/play/playable.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

constexpr const char* machine_takes_no_bets = "this game takes its stake at each spin, and no other bets; write 'spin'";

class PlayableMachine final : public Playable {
 public:
  PlayableMachine(const MachineNarrator& narrator, Money bankroll, std::uint64_t seed)
      : Playable(bankroll),
        narrator_(narrator),
        rounds_(RoundSeries::of_player(narrator, seed)),
        stake_(static_cast<Money>(narrator.stake())) {}

  [[nodiscard]] TableCommand::Verb verb() const override { return TableCommand::Verb::spin; }
  [[nodiscard]] std::string turn_title() const override { return "Round"; }

  void check(const TableCommand& command) const override {
    if (command.words.empty()) {
      return;
    }
    if (command.verb != TableCommand::Verb::spin) {
      throw InputError(machine_takes_no_bets);
    }
    static_cast<void>(narrator_.find_stops(command.words));
  }

  [[nodiscard]] std::string help() const override {
    return "spin             One round; a stop for each reel, from 1, fixes the result, as in 'spin 4 4 4'\n"
           "auto COUNT       That many rounds\n";
  }

  std::string order(const TableCommand& /*command*/) override { throw InputError(machine_takes_no_bets); }

  Turn turn(const std::vector<std::string>& words, bool narrates) override {
    if (stake_ > bankroll()) {
      throw InputError(fmt::format("a spin costs {}, and the bankroll is {}", show_money(stake_, unit()),
                                   show_money(bankroll(), unit())));
    }
    const RoundTrace trace =
        words.empty() ? rounds_.next() : narrator_.tell_from(narrator_.find_stops(words), rounds_.draws());
    if (!words.empty() && narrator_.draws_by_round()) {
      rounds_.end_round();
    }
    const Fraction paid = trace.pay * stake_;
    if (paid.get_den() != 1) {
      throw InputError(fmt::format("a bankroll cannot count a pay of {}; give it four decimals", trace.pay.get_str()));
    }
    const Money won = paid.get_num().get_si();
    add_money(won - stake_);
    return {.result = trace.steps.front().chance,
            .wagered = stake_,
            .returned = won,
            .net = won - stake_,
            .settled = 1,
            .wins = trace.hit ? 1U : 0U,
            .narration = narrates ? trace_text(trace) : ""};
  }

  [[nodiscard]] std::string status() const override { return "Bankroll " + show_money(bankroll(), unit()) + "."; }

  [[nodiscard]] Money unit() const override { return static_cast<Money>(narrator_.credit()); }

 private:
  const MachineNarrator& narrator_;
  RoundSeries rounds_;
  Money stake_;
};

}  // namespace

std::unique_ptr<Playable> make_playable_machine(const MachineNarrator& narrator, Money bankroll, std::uint64_t seed) {
  return std::make_unique<PlayableMachine>(narrator, bankroll, seed);
}

}  // namespace longrun
