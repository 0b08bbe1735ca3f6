#pragma once

#include <functional>
#include <memory>
#include <span>

#include "games/table/betting_table.hpp"

namespace longrun {

/// What stays the same throughout a session. Like all `Money`, its amounts are in the table's `money_parts()`.
struct SessionTerms {
  /// The bet that a strategy for any bet should use.
  BetId bet = 0;
  /// What the base stake costs.
  Money unit = 1;
  Money bankroll = 0;
  std::optional<Money> goal;
  std::optional<std::uint64_t> max_rounds;
  std::optional<std::uint64_t> max_shooters;
};

/// What a strategy may look at before a roll or spin.
struct Situation {
  const Layout& layout;
  /// By the last roll or spin.
  std::span<const Settlement> settled;
  /// Nothing before the first.
  std::optional<std::size_t> last_result;
  /// The money off the table.
  Money bankroll = 0;
  /// The strategy's state, in a form that is equal for equal states.
  std::string_view memory;
};

struct Decision {
  /// The house takes all of them, in this order, from a player who can pay.
  std::vector<Order> orders;
  bool quits = false;
  std::string memory;
  /// The decision holds for any bankroll, last result and profit that was not looked at.
  bool read_bankroll = false;
  bool read_last_result = false;
  bool read_profit = false;
  /// The lines that the strategy printed.
  std::vector<std::string> printed;
  /// What deciding cost, in steps of a few nanoseconds. It is the same on every machine.
  std::uint64_t work = 0;
};

/// A pure function of the situation, for one thread. Faults in a strategy throw InputError, naming its file and line.
class Decider {
 public:
  virtual ~Decider() = default;

  [[nodiscard]] virtual std::string first_memory() = 0;
  virtual Decision decide(const Situation& situation) = 0;
};

struct Strategy {
  std::string name;
  /// A hash of its text, whatever the encoding and line ends, and of the parameters that were set.
  std::string digest;
  /// The names of those that it takes.
  std::vector<std::string> parameters;
  /// False if it chooses its own bets, whatever the session's terms name.
  bool uses_main_bet = true;
  /// The table must outlive the decider.
  std::function<std::unique_ptr<Decider>(const BettingTable&, const SessionTerms&)> make_decider;
};

}  // namespace longrun
