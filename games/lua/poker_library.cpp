#include <fmt/format.h>

#include "games/cards/poker.hpp"
#include "games/lua/library.hpp"
#include "games/lua/sandbox.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::lua {
namespace {

// The card is on top of the stack, and is popped.
cards::Card pop_card(lua_State* lua) {
  lua_Integer rank = 0;
  lua_Integer suit = 0;
  if (lua_istable(lua, -1)) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    rank = lua_gettable(lua, -2) == LUA_TNUMBER ? lua_tointeger(lua, -1) : 0;
    lua_pushvalue(lua, lua_upvalueindex(2));
    suit = lua_gettable(lua, -3) == LUA_TNUMBER ? lua_tointeger(lua, -1) : 0;
  }
  if (rank < 2 || rank > cards::ace || suit < 1 || suit > cards::suit_count) {
    throw InputError("a card has a rank from 2 to 14 and a suit from 1 to 4, as in { rank = 14, suit = 1 }");
  }
  lua_pop(lua, 3);
  return cards::Card::of(static_cast<unsigned>(rank), static_cast<unsigned>(suit));
}

}  // namespace

int rank_poker_hand(lua_State* lua) {
  std::array<cards::Card, 7> hand{};
  std::size_t size = 0;
  for (int list = 1, lists = lua_gettop(lua); list <= lists; ++list) {
    if (!lua_istable(lua, list)) {
      throw InputError(fmt::format("poker.rank takes lists of cards, and not {}", describe(lua, list)));
    }
    const std::size_t size_before = size;
    for (lua_Integer place = 1; lua_geti(lua, list, place) != LUA_TNIL; ++place) {
      if (size == hand.size()) {
        throw InputError("poker.rank takes at most 7 cards");
      }
      hand[size++] = pop_card(lua);
    }
    // A card by itself would pass for an empty list.
    if (size == size_before && lua_getfield(lua, list, "rank") != LUA_TNIL) {
      throw InputError(
          "poker.rank takes lists of cards; put a single card in braces, as in poker.rank(hand, { card })");
    }
    lua_settop(lua, lists);
  }
  if (size != 3 && size < 5) {
    throw InputError(
        fmt::format("poker.rank takes lists that have 3 cards in all, or 5 to 7, and these have {}", size));
  }
  const cards::PokerRank rank = cards::poker_rank(std::span(hand).first(size));
  lua_pushinteger(lua, rank.value);
  push_text(lua, cards::poker_hand_names[static_cast<std::size_t>(rank.hand)]);
  return 2;
}

}  // namespace longrun::lua
