#include "games/script/game/script_bet.hpp"

#include <fmt/format.h>

#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::script {

const RoundEnd& BetPlayer::play(Draws& draws) {
  interpreter_.start_play(interpreter_.first_state());
  for (std::uint64_t calls = 0; calls < max_round_calls; ++calls) {
    if (interpreter_.play_on(draws)) {
      return end_;
    }
  }
  interpreter_.fail(fmt::format("'play' has returned nothing {} times in one round, so it may never end; return a pay",
                                with_commas(max_round_calls)));
}

void BetPlayer::add_members(lua_State* lua) {
  if (!bet_.name.empty()) {
    lua::push_text(lua, bet_.name);
    lua_setfield(lua, -2, "bet");
  }
}

bool BetPlayer::push_field(lua_State* lua, std::string_view name) {
  if (name == "land" || name == "pay" || name == "start" || name == "award") {
    throw InputError(
        fmt::format("only a slot's script has game.{}; name this file as the 'script' of a slot's file", name));
  }
  if (name != "bet") {
    return false;
  }
  lua_pushnil(lua);
  return true;
}

bool BetPlayer::finish(lua_State* lua) {
  if (lua_isnil(lua, -2) && lua_isnil(lua, -1)) {
    return false;
  }
  end_.pay = pay_at(lua, -2);
  if (!lua_isnil(lua, -1) && lua_isstring(lua, -1) == 0) {
    throw InputError(fmt::format("the outcome's name is {}; write it in quotes", lua::describe(lua, -1)));
  }
  end_.name = lua_isnil(lua, -1) ? "" : lua::text_at(lua, -1);
  return true;
}

}  // namespace longrun::script
