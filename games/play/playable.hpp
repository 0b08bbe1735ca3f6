#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "games/play/narration.hpp"
#include "games/play/table_command.hpp"
#include "games/table/money.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {

/// One roll or spin.
struct Turn {
  /// The dice, the bin or the stops.
  std::string result;
  /// On the bets that it settled.
  Money wagered = 0;
  Money returned = 0;
  /// What the player gained, on the table and off it.
  Money net = 0;
  std::uint64_t settled = 0;
  std::uint64_t wins = 0;
  /// Lines for people, if they were asked for.
  std::string narration;
  /// If this is given, the turn is not over, and it asks the player to choose.
  std::string question{};
};

/// A player's place at a table or a machine, and their money. A method that refuses throws InputError with the reason,
/// and changes nothing.
class Playable {
 public:
  explicit Playable(Money bankroll) : bankroll_(bankroll) {}
  virtual ~Playable() = default;

  /// The command that plays a turn.
  [[nodiscard]] virtual TableCommand::Verb verb() const = 0;
  /// What the narration calls a turn: "Roll", "Spin" or "Round".
  [[nodiscard]] virtual std::string turn_title() const = 0;
  /// Refuses a command that could mean nothing in this game, whatever had gone before.
  virtual void check(const TableCommand& command) const = 0;
  /// Lines on the commands that only this game has.
  [[nodiscard]] virtual std::string help() const = 0;

  /// `bet`, `take`, `on` or `off`. Returns a line for people.
  virtual std::string order(const TableCommand& command) = 0;
  /// With no words, the result is left to chance.
  virtual Turn turn(const std::vector<std::string>& words, bool narrates) = 0;
  /// The same, but it stops at a choice that the strategy would otherwise make.
  virtual Turn turn_asking(const std::vector<std::string>& words, bool narrates) { return turn(words, narrates); }
  /// Whether a turn waits for a choice, of which this names an option.
  [[nodiscard]] virtual bool offers(const std::string& /*option*/) const { return false; }
  /// Goes on with the turn that waits.
  virtual Turn choose(const std::string& /*option*/) { throw InputError("there is nothing to choose now"); }

  [[nodiscard]] virtual Layout layout() const { return {}; }
  /// Makes again each bet of `earlier` that is down, if the house takes it.
  virtual void renew(const Layout& /*earlier*/) {}

  /// The bankroll, the point and the bets that are up, on one line.
  [[nodiscard]] virtual std::string status() const = 0;

  /// How much `Money` makes one of the player's own units, which may have decimals on a machine.
  [[nodiscard]] virtual Money unit() const { return 1; }

  /// The money off the table.
  [[nodiscard]] Money bankroll() const { return bankroll_; }

 protected:
  void add_money(Money amount) { bankroll_ += amount; }

 private:
  Money bankroll_;
};

/// The narrator must outlive the result.
std::unique_ptr<Playable> make_playable_table(std::shared_ptr<const BettingTable> table, const TableNarrator& narrator,
                                              Money bankroll, std::uint64_t seed);

/// Its random spins are the rounds of the run with this seed. The narrator must outlive it.
std::unique_ptr<Playable> make_playable_machine(const MachineNarrator& narrator, Money bankroll, std::uint64_t seed);

}  // namespace longrun
