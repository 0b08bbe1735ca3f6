#pragma once

// The rule of every bet. The table, the simulation and the exact solver all come from these functions.

#include <compare>
#include <optional>
#include <string_view>

#include "games/craps/bets.hpp"

namespace longrun::craps {

/// The point before there is one.
inline constexpr unsigned come_out = 0;

/// Why a bet was settled. A bet's outcomes are its endings, in this order.
struct Ending {
  enum class Cause : std::uint8_t {
    natural,
    craps,
    barred,
    point,
    race,
    hard_way,
    easy_way,
    one_roll,
    points_made,
    collection,
    off
  };

  Cause cause = Cause::natural;
  unsigned number = 0;
  /// What the cause names did not come: a 7 came first, or another throw.
  bool missed = false;

  auto operator<=>(const Ending&) const = default;
};

/// Where a bet stands before a throw.
struct BetState {
  /// This is the table's point, and not the bet's own.
  unsigned point = come_out;
  /// A line bet's own point; for fire, all, tall and small, a bit for each number that it has.
  std::uint16_t progress = 0;
  Call call = Call::house;
};

/// What a throw does to a bet.
struct ThrowEffect {
  /// It is absent if the bet stands.
  std::optional<Ending> ending;
  /// The player's gain on a stake of 1, before commission: -1 for a loss and 0 for a push.
  Rate gain;
  std::uint16_t progress = 0;
};

ThrowEffect step(const HouseRules& rules, Bet bet, BetState state, Throw dice);

unsigned next_point(const HouseRules& rules, unsigned point, unsigned total);

/// Whether the table's point can change what `step` does to a bet that was left to the house rule.
bool follows_point(const HouseRules& rules, Bet bet);

/// Why the bet cannot be made while the table has this point. Empty if it can.
std::string_view why_closed(const HouseRules& rules, Bet bet, unsigned point);

/// What the house charges on a bet: `rate` times its win if `of_win`, or else times its stake.
struct Charge {
  Rate rate;
  bool of_win = false;
  /// What the bet wins on a stake of 1.
  Rate win;
};

Charge charge_on(const HouseRules& rules, Bet bet);

}  // namespace longrun::craps
