#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "games/lua/table_pool.hpp"
#include "games/script/game/dealer.hpp"
#include "games/script/interpreter.hpp"
#include "games/script/pay.hpp"
#include "games/script/policy.hpp"

namespace longrun::script {

/// A round that is still going after this many calls stops the run, since it may never end.
inline constexpr std::uint64_t max_round_calls = 1'000'000;

/// A bet is this many units. Four decimals are whole in them, and so are fractions over 2 to 16.
inline constexpr std::uint64_t units_in_bet = 90'090'000;

/// One bet of a scripted game.
struct ScriptBet {
  std::shared_ptr<const ScriptFile> file;
  /// It is empty if the game has no choice of bets.
  std::string name;
  /// The script's word that no suit is special.
  bool suits_alike = false;
  /// The script's word on the most that a round stakes, in units.
  std::optional<std::uint64_t> max_stake{};
  /// The reset state of a game that carries one from round to round, as bytes. It is empty in other games.
  std::string first_carry{};

  [[nodiscard]] bool carries() const { return !first_carry.empty(); }
};

/// How a round ends, or what one call adds to it.
struct RoundEnd {
  Pay pay;
  /// It is empty if the script gives none.
  std::string name;
  /// The extra stakes, in units.
  std::uint64_t raised = 0;
  /// What it carries into the next round, as bytes. It is empty for the reset state.
  std::string carry{};

  [[nodiscard]] Fraction stake() const { return ratio(units_in_bet + raised, units_in_bet); }
  auto operator<=>(const RoundEnd&) const = default;
};

/// How a bet with cards or choices is played in Lua.
struct Plan {
  /// These are absent if the bet is not solved. Its cards are then dealt one by one, and its rule makes its choices.
  std::optional<PathGraph> graph;
  Policy policy;
  /// Why it is not solved, as a clause about "it".
  std::string obstacle;
};

/// Plays a bet's rounds in Lua, on one thread.
class BetPlayer final : private Host {
 public:
  explicit BetPlayer(ScriptBet bet);

  /// Any choices are left to the interpreter's `decide`.
  const RoundEnd& play(Draws& draws);
  const RoundEnd& play(Draws& draws, const Plan& plan);

  /// Sets what the next rounds are carried in with, as `RoundEnd::carry` has it.
  void start_from(const std::string& carry) { round_carry_ = carry.empty() ? bet_.first_carry : carry; }

  [[nodiscard]] const ScriptBet& bet() const { return bet_; }
  Interpreter& interpreter() { return interpreter_; }
  Dealer& dealer() { return dealer_; }
  /// What the last call came to.
  [[nodiscard]] const RoundEnd& end() const { return end_; }
  /// Throws InputError if a round's extra stakes are more than it may have.
  void check_raised(std::uint64_t raised) const;

 private:
  static BetPlayer& of(lua_State* lua) { return static_cast<BetPlayer&>(Interpreter::of(lua).host()); }
  static int stake(lua_State* lua);
  static int open_deck(lua_State* lua);
  static int deal(lua_State* lua);
  static int showdown(lua_State* lua);

  void add_members(lua_State* lua) override;
  bool push_field(lua_State* lua, std::string_view name) override;
  void begin(Path& path, std::string_view memory) override;
  [[nodiscard]] bool carries() const override { return bet_.carries(); }
  void push_carry(lua_State* lua) override;
  bool finish(lua_State* lua) override;
  void remember(std::string& state) const override { state += end_.carry; }
  void read_carry(lua_State* lua);
  [[nodiscard]] std::string shown() const override { return dealer_.words(); }

  ScriptBet bet_;
  /// What is carried at the start of the round, and at that of the call.
  std::string round_carry_ = bet_.first_carry;
  std::string_view call_carry_;
  Dealer dealer_;
  lua::TablePool tables_;
  /// The places in the registry of what `game:deck` gives.
  std::array<int, Dealer::max_decks> decks_{};
  Interpreter interpreter_;
  RoundEnd end_;
};

/// The table on top of the stack, as bytes. Throws InputError if it is not plain data.
void write_carry(lua_State* lua, std::string& bytes);

/// An amount in bets, as units. Throws InputError if it is not whole in them.
std::uint64_t units_at(lua_State* lua, int index);

}  // namespace longrun::script
