#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "engine/support/text.hpp"
#include "games/play/playable.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

class PlayableTable final : public Playable {
 public:
  PlayableTable(std::shared_ptr<const BettingTable> table, const TableNarrator& narrator, Money bankroll,
                std::uint64_t seed)
      : Playable(bankroll), table_(std::move(table)), narrator_(narrator), draws_(Stream(Block{.seed = seed})) {}

  [[nodiscard]] TableCommand::Verb verb() const override {
    return table_->turn_kind() == TurnKind::roll ? TableCommand::Verb::roll : TableCommand::Verb::spin;
  }

  [[nodiscard]] std::string turn_title() const override {
    std::string title(verb_name(verb()));
    title.front() = static_cast<char>(std::toupper(title.front()));
    return title;
  }

  void check(const TableCommand& command) const override {
    if (command.verb == verb() && !command.words.empty()) {
      static_cast<void>(table_->find_result(command.words));
    }
  }

  [[nodiscard]] std::string help() const override {
    return fmt::format(
        "bet NAME AMOUNT  Add to a bet, as in 'bet {1} 10'\n"
        "take NAME        Take a bet down; 'take NAME AMOUNT' takes a part\n"
        "on NAME          Call a bet on; 'off NAME' calls it off\n"
        "{0}             One {0}; '{0} {2}' fixes the result\n"
        "auto COUNT       That many {0}s, making the bets that are now up again whenever they are down\n",
        verb_name(verb()), table_->bet_names().front(), table_->results().at(3).name);
  }

  std::string order(const TableCommand& command) override {
    if (std::cmp_greater(command.number, max_money)) {
      throw InputError("no bet can be over " + show_money(max_money));
    }
    const BetId bet = table_->find_bet(command.words.front());
    const Order order{.action = action_of(command.verb), .bet = bet, .amount = static_cast<Money>(command.number)};
    if (const std::string refusal = carry_out(order); !refusal.empty()) {
      throw InputError(refusal);
    }
    return status();
  }

  Turn turn(const std::vector<std::string>& words, bool narrates) override {
    const std::size_t result = words.empty() ? table_->draw_result(draws_) : table_->find_result(words);
    Turn turn{.result = table_->results()[result].name};
    if (narrates) {
      turn.narration = step_text(narrator_.table_step(table_->results()[result].numbers));
    }
    for (const Settlement& settled : table_->resolve(layout_, result)) {
      turn.wagered += settled.wagered;
      turn.returned += settled.returned;
      if (settled.wagered > 0) {
        ++turn.settled;
        turn.net += settled.returned - (settled.stays_up ? 0 : settled.wagered);
      }
      turn.wins += settled.result == Settlement::Result::win ? 1 : 0;
      if (narrates) {
        turn.narration += fmt::format("  {} {}\n", table_->bet_names()[settled.bet], settlement_words(settled));
      }
    }
    add_money(turn.returned);
    return turn;
  }

  [[nodiscard]] Layout layout() const override { return layout_; }

  void renew(const Layout& earlier) override {
    for (const Stake& stake : earlier.stakes) {
      if (layout_.amount_on(stake.bet) == 0) {
        carry_out({.bet = stake.bet, .amount = stake.amount});
      }
    }
  }

  [[nodiscard]] std::string status() const override {
    std::string text = "Bankroll " + show_money(bankroll()) + ".";
    if (layout_.point != 0) {
      text += fmt::format(" The point is {}.", layout_.point);
    }
    std::vector<std::string> stakes;
    for (const Stake& stake : layout_.stakes) {
      std::string& words = stakes.emplace_back(show_money(stake.amount) + " on " + table_->bet_names()[stake.bet]);
      if (stake.progress != 0) {
        words += narrator_.progress_words(table_->bet_names()[stake.bet], stake.progress);
      }
      if (stake.call != Call::house) {
        words += stake.call == Call::on ? " (called on)" : " (called off)";
      }
    }
    return stakes.empty() ? text : fmt::format("{} Up: {}.", text, fmt::join(stakes, ", "));
  }

 private:
  static Order::Action action_of(TableCommand::Verb verb) {
    switch (verb) {
      case TableCommand::Verb::take:
        return Order::Action::take;
      case TableCommand::Verb::on:
        return Order::Action::on;
      case TableCommand::Verb::off:
        return Order::Action::off;
      default:
        return Order::Action::bet;
    }
  }

  // Returns the refusal, if any.
  std::string carry_out(const Order& order) {
    OrderResult reply = table_->carry_out(layout_, order, bankroll());
    add_money(reply.refusal.empty() ? -reply.cost : 0);
    return std::move(reply.refusal);
  }

  std::shared_ptr<const BettingTable> table_;
  const TableNarrator& narrator_;
  Layout layout_;
  StreamDraws draws_;
};

}  // namespace

std::unique_ptr<Playable> make_playable_table(std::shared_ptr<const BettingTable> table, const TableNarrator& narrator,
                                              Money bankroll, std::uint64_t seed) {
  return std::make_unique<PlayableTable>(std::move(table), narrator, bankroll, seed);
}

}  // namespace longrun
