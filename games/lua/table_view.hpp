#pragma once

#include <lua.hpp>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "games/table/strategy.hpp"

namespace longrun::lua {

struct BetOutcome {
  Settlement::Result result = Settlement::Result::push;
  Money profit = 0;
};

/// The table as a strategy sees it while it decides: orders take effect at once, on a copy, whatever the bankroll.
/// An order that the house refuses throws InputError.
class TableView {
 public:
  TableView(const BettingTable& table, const SessionTerms& terms) : table_(table), terms_(terms) {}

  /// `watched` is what `finish` put after the state.
  void begin(const Situation& situation, std::string_view watched);
  Decision finish(std::string state);

  [[nodiscard]] const BettingTable& table() const { return table_; }
  [[nodiscard]] const SessionTerms& terms() const { return terms_; }
  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] std::string_view kind() const { return table_.kind(); }
  BetId find_bet(std::string_view name);

  /// The decision records a look at any of these.
  Money bankroll();
  Money profit(BetId bet);
  const TableResult* last_result();

  [[nodiscard]] std::optional<BetOutcome> outcome(BetId bet) const;
  /// What an imaginary bet has just come to. It stands for as long as each call asks about it.
  std::optional<BetOutcome> watch(BetId bet);

  /// Gives the amount staked, which is cut to the room on the spot.
  Money stake(BetId bet, Money amount);
  /// Does nothing to an empty spot.
  void handle(Order::Action action, BetId bet);
  /// Takes down this much of a bet, or all of it if it holds no more.
  void take_part(BetId bet, Money amount);
  void quit() { decision_.quits = true; }

 private:
  void give(const Order& order);

  const BettingTable& table_;
  SessionTerms terms_;
  std::map<std::string, BetId, std::less<>> spellings_;
  const Situation* situation_ = nullptr;
  Layout layout_;
  Money spent_ = 0;
  std::map<BetId, Layout> watched_before_;
  std::map<BetId, Layout> watched_;
  Decision decision_;
};

/// Pushes the `game` that a strategy is given. The view must outlast every call. `parameters` is the registry's
/// reference to `game.params`, which may be nil.
void push_game(lua_State* lua, TableView& view, int parameters);

}  // namespace longrun::lua
