#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "games/script/interpreter.hpp"
#include "games/script/pay.hpp"

namespace longrun::script {

/// A round that is still going after this many calls stops the run, since it may never end.
inline constexpr std::uint64_t max_round_calls = 1'000'000;

/// One bet of a scripted game.
struct ScriptBet {
  std::shared_ptr<const ScriptFile> file;
  /// It is empty if the game has no choice of bets.
  std::string name;
};

/// How a round ends.
struct RoundEnd {
  Pay pay;
  /// It is empty if the script gives none.
  std::string name;

  auto operator<=>(const RoundEnd&) const = default;
};

/// Plays a bet's rounds in Lua, on one thread.
class BetPlayer final : private Host {
 public:
  explicit BetPlayer(ScriptBet bet) : bet_(std::move(bet)), interpreter_(bet_.file, *this) {}

  const RoundEnd& play(Draws& draws);

  Interpreter& interpreter() { return interpreter_; }
  /// What the last call that returned a pay came to.
  [[nodiscard]] const RoundEnd& end() const { return end_; }

 private:
  void add_members(lua_State* lua) override;
  bool push_field(lua_State* lua, std::string_view name) override;
  bool finish(lua_State* lua) override;

  ScriptBet bet_;
  Interpreter interpreter_;
  RoundEnd end_;
};

}  // namespace longrun::script
