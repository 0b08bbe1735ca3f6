#include <array>
#include <memory>
#include <string>

#include "games/craps/craps.hpp"
#include "games/play/table_command.hpp"
#include "games/roulette/roulette.hpp"
#include "longrun/engine/errors.hpp"
#include "tests/fuzz/targets.hpp"

namespace longrun::fuzz {
namespace {

const BettingTable& chosen_table(std::string_view& bytes) {
  const auto wheel = [](unsigned zeros, roulette::EvenMoney even_money) {
    return roulette::make_table(
        std::make_shared<roulette::Rules>(roulette::Rules{.wheel = roulette::Wheel(zeros), .even_money = even_money}));
  };
  static const std::array tables{craps::make_table({}), craps::make_table({.crapless = true, .dont_bets = false}),
                                 wheel(1, roulette::EvenMoney::prison), wheel(2, roulette::EvenMoney::lose),
                                 wheel(3, roulette::EvenMoney::partage)};
  return *tables.at(take_options(bytes) % tables.size());
}

void obey(const TableCommand& command, const BettingTable& table, Layout& layout, Money& bankroll) {
  using Verb = TableCommand::Verb;
  if (command.verb == Verb::roll || command.verb == Verb::spin) {
    for (const Settlement& settled : table.resolve(layout, table.find_result(command.words))) {
      promise(settled.returned >= 0, "a settlement takes nothing from the bankroll");
      bankroll += settled.returned;
    }
  } else if (command.verb <= Verb::off && command.number <= max_money) {
    const Layout before = layout;
    const Order order{static_cast<Order::Action>(command.verb), table.find_bet(command.words.at(0)),
                      static_cast<Money>(command.number)};
    const OrderResult reply = table.carry_out(layout, order, bankroll);
    promise(reply.refusal.empty() || layout == before, "a refused order changes nothing");
    bankroll -= reply.refusal.empty() ? reply.cost : 0;
    promise(bankroll >= 0, "no order overdraws the bankroll");
  }
}

}  // namespace

void bets(std::string_view bytes) {
  const BettingTable& table = chosen_table(bytes);
  const BetId bet = table.find_bet(bytes);
  promise(table.find_bet(table.bet_names().at(bet)) == bet, "a bet's own name finds it");
}

void commands(std::string_view bytes) {
  const BettingTable& table = chosen_table(bytes);
  Layout layout;
  Money bankroll = max_money;
  while (!bytes.empty()) {
    const std::string_view line = bytes.substr(0, bytes.find('\n'));
    bytes.remove_prefix(std::min(bytes.size(), line.size() + 1));
    if (const std::optional<TableCommand> command = parse_command(line)) {
      obey(*command, table, layout, bankroll);
    }
  }
}

}  // namespace longrun::fuzz
