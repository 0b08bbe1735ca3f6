#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/support/lists.hpp"
#include "longrun/engine/draws.hpp"

namespace longrun {

using Money = std::int64_t;

/// The most that a bankroll may start with, and that one spot may hold.
inline constexpr Money max_money = 1'000'000'000'000;

/// A place in `BettingTable::bet_names()`.
using BetId = std::uint16_t;

/// Whether the player has called a bet on or off, or left it to the house rule.
enum class Call : std::uint8_t { house, on, off };

/// The money on one spot.
struct Stake {
  BetId bet = 0;
  Money amount = 0;
  /// Paid up front, and refunded if the bet is taken down.
  Money commission = 0;
  /// The game's own record of how far the bet has come, such as a fire bet's points. A new bet starts at 0.
  std::uint16_t progress = 0;
  Call call = Call::house;

  auto operator<=>(const Stake&) const = default;
};

/// All that a table remembers between rolls or spins. Two tables that will behave alike should have equal layouts.
struct Layout {
  /// The craps point, or 0.
  std::uint8_t point = 0;
  /// In order, and none of amount 0.
  std::vector<Stake> stakes;

  /// Stakes and the commission paid on them.
  [[nodiscard]] Money money() const {
    return summed(stakes, [](const Stake& stake) { return stake.amount + stake.commission; });
  }
  [[nodiscard]] Money amount_on(BetId bet) const {
    return summed(stakes, [&](const Stake& stake) { return stake.bet == bet ? stake.amount : 0; });
  }

  auto operator<=>(const Layout&) const = default;
};

struct Settlement {
  enum class Result : std::uint8_t { win, loss, push };

  BetId bet = 0;
  Result result = Result::loss;
  /// The stake and any commission paid up front. 0 for a bet that goes back because it was off.
  Money wagered = 0;
  /// What goes to the bankroll. That includes the stake, unless it is lost or stays up.
  Money returned = 0;
  bool stays_up = false;

  auto operator<=>(const Settlement&) const = default;
};

/// What a roll or spin can come to.
struct TableResult {
  /// "3 4" or "00".
  std::string name;
  /// The dice, lower first; or the bin's index.
  std::vector<int> numbers;
  std::uint64_t weight = 0;
  /// The sum of the dice. A wheel has none.
  std::optional<Money> total;
};

struct TableLimits {
  Money chip = 1;
  /// For the total on a spot.
  Money min_bet = 1;
  Money max_bet = max_money;
};

/// Something that a player asks of the table.
struct Order {
  enum class Action : std::uint8_t { bet, take, on, off };

  Action action = Action::bet;
  BetId bet = 0;
  /// For `bet`, what to add to the spot. For `take`, the part to take down, or 0 for all of it.
  Money amount = 0;
};

/// The table's answer. A refused order changes nothing.
struct OrderResult {
  /// Why it was refused; empty if it was not.
  std::string refusal;
  /// It was refused only because the bankroll cannot pay it.
  bool unaffordable = false;
  /// What leaves the bankroll: negative for a bet taken down.
  Money cost = 0;
};

/// How a table draws a result.
enum class TurnKind : std::uint8_t { roll, spin };

/// The rules of a table that holds many bets at once. It has no state of its own, so threads may share it.
class BettingTable {
 public:
  virtual ~BettingTable() = default;

  /// Every spot, the default bet first.
  [[nodiscard]] virtual const std::vector<std::string>& bet_names() const = 0;
  /// It takes any spelling that the game does. Throws InputError, with the near name, for an unknown one.
  [[nodiscard]] virtual BetId find_bet(std::string_view name) const = 0;
  [[nodiscard]] virtual const TableLimits& limits() const = 0;

  /// How much `Money` makes 1 of the player's own. It is more than 1 where pays have decimals.
  [[nodiscard]] virtual Money money_parts() const { return 1; }
  /// The `Money` that a stake of 1 takes.
  [[nodiscard]] virtual Money stake_cost() const { return 1; }

  /// The kind of game, as game files and strategies name it.
  [[nodiscard]] virtual std::string_view kind() const = 0;
  [[nodiscard]] virtual TurnKind turn_kind() const = 0;
  /// At most 255, whose weights add up to less than 2^32.
  [[nodiscard]] virtual const std::vector<TableResult>& results() const = 0;
  /// The result that these words name, such as "4 3" or "00". Throws InputError if they name none.
  [[nodiscard]] virtual std::size_t find_result(const std::vector<std::string>& words) const = 0;
  /// Draws as the game's simulation does.
  virtual std::size_t draw_result(Draws& draws) const = 0;

  /// The most that may now be added to a spot, under the table's limit and any odds limit, rounded down to an amount
  /// that the bet can take. Nothing if the bet cannot be made at this moment at all.
  [[nodiscard]] virtual std::optional<Money> room(const Layout& layout, BetId bet) const = 0;

  /// Taking down a bet takes down the odds that it no longer allows.
  virtual OrderResult carry_out(Layout& layout, const Order& order, Money bankroll) const = 0;

  /// Applies a roll or spin, and lists the bets that it settled.
  virtual std::vector<Settlement> resolve(Layout& layout, std::size_t result) const = 0;

  /// Whether this roll is a seven-out, which passes the dice to the next shooter.
  [[nodiscard]] virtual bool passes_dice(const Layout& /*before*/, std::size_t /*result*/) const { return false; }

  /// Whether every bet is settled by the next result, so that none is played out after a session's last round.
  [[nodiscard]] virtual bool settles_at_once() const { return false; }

  /// The `Job::revision` of the game behind it.
  [[nodiscard]] virtual std::uint64_t revision() const { return 0; }
};

}  // namespace longrun
