#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "analysis/tables/numbers.hpp"
#include "engine/support/text.hpp"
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
    if (command.words.empty() || command.verb == TableCommand::Verb::choose) {
      return;
    }
    if (command.verb != TableCommand::Verb::spin) {
      throw InputError(machine_takes_no_bets);
    }
    static_cast<void>(narrator_.find_stops(command.words));
  }

  [[nodiscard]] std::string help() const override {
    return "spin, deal       One round; at a slot, a stop for each reel, from 1, fixes it, as in 'spin 4 4 4'\n"
           "choose NAME      Make the choice that a round waits for; the name alone will do, or 'best'\n"
           "auto COUNT       That many rounds, with any choices made for you\n";
  }

  std::string order(const TableCommand& /*command*/) override { throw InputError(machine_takes_no_bets); }

  Turn turn(const std::vector<std::string>& words, bool narrates) override { return start(words, narrates, false); }
  Turn turn_asking(const std::vector<std::string>& words, bool narrates) override {
    return start(words, narrates, true);
  }

  // While a round waits, a line that is no command is taken as an answer, so that its refusal repeats the question.
  [[nodiscard]] bool offers(const std::string& option) const override {
    try {
      static_cast<void>(parse_command(option));
    } catch (const InputError&) {
      return choice_.has_value();
    }
    return find_option(option).has_value();
  }

  Turn choose(const std::string& option) override {
    if (!choice_) {
      return Playable::choose(option);
    }
    const std::optional<std::size_t> place = find_option(option);
    if (!place) {
      throw InputError(fmt::format("{} is no option. {}", in_quotes(option), question_of(*choice_)));
    }
    choice_.reset();
    return settle(rounds_.answer(*place), true);
  }

  [[nodiscard]] std::string status() const override { return "Bankroll " + show_money(bankroll(), unit()) + "."; }

  [[nodiscard]] Money unit() const override { return static_cast<Money>(narrator_.credit()); }

 private:
  Turn start(const std::vector<std::string>& words, bool narrates, bool asks) {
    if (choice_) {
      throw InputError("this round is not over. " + question_of(*choice_));
    }
    if (stake_ > bankroll()) {
      throw InputError(fmt::format("a spin costs {}, and the bankroll is {}", show_money(stake_, unit()),
                                   show_money(bankroll(), unit())));
    }
    rounds_.limit_stakes(static_cast<std::uint64_t>(bankroll()));
    const RoundTrace trace =
        words.empty() ? rounds_.next(asks) : narrator_.tell_from(narrator_.find_stops(words), rounds_.draws());
    if (!words.empty() && narrator_.draws_by_round()) {
      rounds_.end_round();
    }
    told_.clear();
    return settle(trace, narrates);
  }

  Turn settle(const RoundTrace& trace, bool narrates) {
    choice_ = trace.waiting;
    // A round that has waited is told from its start again, and only the new lines are shown.
    std::string text = narrates || choice_ ? trace_text(trace) : "";
    const std::string earlier = std::exchange(told_, text);
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(text, earlier).in1 - text.begin());
    text.erase(0, same == 0 ? 0 : text.rfind('\n', same - 1) + 1);
    if (choice_) {
      return {.narration = text, .question = question_of(*choice_)};
    }
    const Money won = money_of(trace.pay);
    const Money staked = stake_ + money_of(trace.raised);
    add_money(won - staked);
    return {.result = trace.steps.front().chance,
            .wagered = staked,
            .returned = won,
            .net = won - staked,
            .settled = 1,
            .wins = trace.hit ? 1U : 0U,
            .narration = text};
  }

  [[nodiscard]] Money money_of(const Fraction& bets) const {
    const Fraction amount = bets * stake_;
    if (amount.get_den() != 1) {
      throw InputError(fmt::format("a bankroll cannot count a pay of {}; give it four decimals", bets.get_str()));
    }
    return amount.get_num().get_si();
  }

  // An option goes by its name, or else by its number from 1. Cards that are held go by theirs, as in "hold 1 4".
  [[nodiscard]] std::optional<std::size_t> find_option(const std::string& typed) const {
    if (!choice_) {
      return std::nullopt;
    }
    const std::vector<std::string>& options = choice_->options;
    const std::string name = caseless(trimmed(typed));
    if (const auto found = std::ranges::find(options, name, caseless); found != options.end()) {
      return static_cast<std::size_t>(found - options.begin());
    }
    if (name == "best") {
      return choice_->advised;
    }
    std::size_t place = static_cast<std::size_t>(parse_count(name).value_or(0)) - 1;
    if (choice_->holds_cards) {
      const std::string cards = name.substr(name.starts_with("hold") ? 4 : 0);
      place = !name.empty() && cards.find_first_not_of("123456789, ") == std::string::npos ? 0 : SIZE_MAX;
      for (const char card : cards) {
        place |= card >= '1' && card <= '9' ? std::size_t{1} << static_cast<unsigned>(card - '1') : 0;
      }
    }
    return place < options.size() ? std::optional(place) : std::nullopt;
  }

  static std::string question_of(const RoundTrace::Choice& choice) {
    return choice.holds_cards ? "Which cards do you hold? Write their places, as in 'hold 1 4', or 'hold' for none."
                              : printable(fmt::format("Choose: {}.", fmt::join(choice.options, " or ")));
  }

  const MachineNarrator& narrator_;
  RoundSeries rounds_;
  Money stake_;
  // These belong to a round that waits: its choice, and its text so far.
  std::optional<RoundTrace::Choice> choice_;
  std::string told_;
};

}  // namespace

std::unique_ptr<Playable> make_playable_machine(const MachineNarrator& narrator, Money bankroll, std::uint64_t seed) {
  return std::make_unique<PlayableMachine>(narrator, bankroll, seed);
}

}  // namespace longrun
