#include "games/script/game/script_bet.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/report/figures.hpp"
#include "engine/support/text.hpp"
#include "games/lua/memory.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::script {
namespace {

constexpr std::uint64_t max_raised_bets = 1'000'000'000;
constexpr std::size_t max_showdown_ranks = 8;

// This gives 0 for anything but a whole number from 1 to `most`.
unsigned small_count_at(lua_State* lua, int index, unsigned most) {
  const lua_Integer count = lua_type(lua, index) == LUA_TNUMBER ? lua_tointeger(lua, index) : 0;
  return count >= 1 && count <= most ? static_cast<unsigned>(count) : 0;
}

std::size_t deck_of_method(lua_State* lua) {
  if (!lua_istable(lua, 1)) {
    throw InputError("call a deck's functions with a colon, as in deck:deal(2)");
  }
  return static_cast<std::size_t>(lua_tointeger(lua, lua_upvalueindex(1)));
}

int refuse_deck_write(lua_State* /*lua*/) { throw InputError("a deck cannot be changed; deal from it"); }

}  // namespace

void write_carry(lua_State* lua, std::string& bytes) {
  try {
    lua::write_state(lua, bytes);
  } catch (const InputError& error) {
    throw InputError(fmt::format("'carry' has the rules of 'state', where {}", error.what()));
  }
}

std::uint64_t units_at(lua_State* lua, int index) {
  const bool is_amount = lua_type(lua, index) == LUA_TSTRING || lua_tonumber(lua, index) >= 0;
  const Pay amount = is_amount && lua_isstring(lua, index) != 0 ? pay_at(lua, index) : Pay{.denominator = 0};
  if (amount.denominator == 0 || units_in_bet % amount.denominator != 0) {
    throw InputError(
        fmt::format("{} is not a stake; give 0 or more bets, with up to four decimals", lua::describe(lua, index)));
  }
  return amount.numerator * (units_in_bet / amount.denominator);
}

BetPlayer::BetPlayer(ScriptBet bet)
    : bet_(std::move(bet)), dealer_(bet_.file->sees_suits, bet_.suits_alike), interpreter_(bet_.file, *this) {}

const RoundEnd& BetPlayer::play(Draws& draws) {
  // Only a plain call knows whether its state is the first, which the merging of suits depends on.
  std::string state;
  Path path;
  const auto call = [&] {
    path.start(&draws);
    return interpreter_.call(state, path);
  };
  interpreter_.start_play();
  for (std::uint64_t calls = 0, raised = 0; calls < max_round_calls; ++calls) {
    const bool is_last = dealer_.draws_whole_hands ? call() : interpreter_.play_on(draws);
    check_raised(raised += end_.raised);
    if (is_last) {
      end_.raised = raised;
      return end_;
    }
  }
  interpreter_.fail(fmt::format("'play' has returned nothing {} times in one round, so it may never end; return a pay",
                                with_commas(max_round_calls)));
}

const RoundEnd& BetPlayer::play(Draws& draws, const Plan& plan) {
  dealer_.draws_whole_hands = plan.graph && bet_.file->deals;
  if (!plan.graph) {
    interpreter_.decide = [&plan](const Offer& offer) { return option_by_rule(offer, plan.obstacle); };
    return play(draws);
  }
  GraphFollower follower(*plan.graph, draws);
  interpreter_.decide = [&](const Offer&) { return follower.take(plan.policy.options[follower.node()], plan.policy); };
  return play(follower);
}

void BetPlayer::check_raised(std::uint64_t raised) const {
  if (raised + units_in_bet > bet_.max_stake.value_or(max_raised_bets * units_in_bet)) {
    interpreter_.fail(fmt::format(
        "a round stakes {} bets, which is more than {}", show_number(to_double(RoundEnd{.raised = raised}.stake())),
        bet_.max_stake ? "'max_stake'; raise that" : "the limit of " + with_commas(max_raised_bets)));
  }
}

int BetPlayer::stake(lua_State* lua) {
  lua::check_colon(lua, "game:stake(1)");
  BetPlayer& self = of(lua);
  if (!self.bet_.file->stakes) {
    throw InputError("spell this call out, as game:stake");
  }
  self.end_.raised = std::min(self.end_.raised + units_at(lua, 2), 10 * max_raised_bets * units_in_bet);
  return 0;
}

int BetPlayer::open_deck(lua_State* lua) {
  lua::check_colon(lua, "game:deck(1)");
  BetPlayer& self = of(lua);
  if (!self.bet_.file->deals) {
    throw InputError("spell this call out, as game:deck");
  }
  const unsigned packs = lua_isnone(lua, 2) ? 1 : small_count_at(lua, 2, Dealer::max_packs);
  if (packs == 0) {
    throw InputError(fmt::format("cannot take {} decks; give a whole number from 1 to {}", lua::describe(lua, 2),
                                 Dealer::max_packs));
  }
  lua_rawgeti(lua, LUA_REGISTRYINDEX, self.decks_[self.dealer_.open(packs)]);
  return 1;
}

int BetPlayer::deal(lua_State* lua) {
  const std::size_t deck = deck_of_method(lua);
  BetPlayer& self = of(lua);
  const unsigned count = small_count_at(lua, 2, cards::deck_size);
  if (count == 0 || (!lua_isnoneornil(lua, 3) && lua_type(lua, 3) != LUA_TSTRING)) {
    throw InputError(R"('deal' takes 1 to 52 cards, and may say whose they are, as in deck:deal(2, "Player"))");
  }
  lua::Sandbox::of(lua).charge(count);
  const std::span<const cards::Card> hand =
      self.dealer_.deal(deck, count, lua_isnoneornil(lua, 3) ? "" : lua::text_at(lua, 3));
  self.tables_.push(lua, cards::deck_size + count, static_cast<int>(count), 0, [&] {
    for (lua_Integer place = 0; const cards::Card card : hand) {
      const auto fill = [&] {
        lua::set_whole(lua, "rank", card.rank());
        if (self.bet_.file->sees_suits) {
          lua::set_whole(lua, "suit", card.suit());
        }
      };
      self.tables_.push(lua, card.index, 0, 2, fill, 1);
      lua_rawseti(lua, -2, ++place);
    }
  });
  return 1;
}

int BetPlayer::showdown(lua_State* lua) {
  const std::size_t deck = deck_of_method(lua);
  const unsigned count = small_count_at(lua, 2, 5);
  std::vector<std::int64_t> ranks;
  for (int index = 3; lua_isinteger(lua, index) != 0 && ranks.size() < max_showdown_ranks; ++index) {
    ranks.push_back(lua_tointeger(lua, index));
  }
  if ((count != 3 && count != 5) || ranks.empty() || lua_gettop(lua) != std::ssize(ranks) + 2) {
    throw InputError(fmt::format(
        "'showdown' takes 3 or 5 cards, and then up to {} numbers from poker.rank, as in deck:showdown(3, mine)",
        max_showdown_ranks));
  }
  const auto [value, work] = of(lua).dealer_.showdown(deck, count, ranks);
  lua::Sandbox::of(lua).charge(work);
  for (const std::int64_t rank : ranks) {
    lua_pushinteger(lua, static_cast<int>(value > rank) - static_cast<int>(value < rank));
  }
  return static_cast<int>(ranks.size());
}

void BetPlayer::add_members(lua_State* lua) {
  const auto set_method = [&](const char* name, lua_CFunction function, std::size_t deck = 0) {
    lua_pushinteger(lua, static_cast<lua_Integer>(deck));
    lua_pushcclosure(lua, function, 1);
    lua_setfield(lua, -2, name);
  };
  if (!bet_.name.empty()) {
    lua::push_text(lua, bet_.name);
    lua_setfield(lua, -2, "bet");
  }
  set_method("stake", lua::guarded<stake>);
  set_method("deck", lua::guarded<open_deck>);
  tables_.open(lua, bet_.file->source.may_assign_entry({".rank", ".suit"}));
  for (std::size_t deck = 0; bet_.file->deals && deck < decks_.size(); ++deck) {
    lua_newtable(lua);
    lua_newtable(lua);
    lua_newtable(lua);
    set_method("deal", lua::guarded<deal>, deck);
    set_method("showdown", lua::guarded<showdown>, deck);
    lua_setfield(lua, -2, "__index");
    set_method("__newindex", lua::guarded<refuse_deck_write>);
    lua_setmetatable(lua, -2);
    decks_[deck] = luaL_ref(lua, LUA_REGISTRYINDEX);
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

void BetPlayer::begin(Path& path, std::string_view memory) {
  call_carry_ = memory.empty() ? round_carry_ : memory;
  end_.raised = 0;
  if (bet_.file->deals) {
    tables_.take_back();
    dealer_.begin(path, interpreter_.is_first_call());
  }
}

void BetPlayer::push_carry(lua_State* lua) {
  std::string_view bytes = call_carry_;
  lua::read_state(lua, bytes);
  lua_pushvalue(lua, -1);
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &call_carry_);
}

void BetPlayer::read_carry(lua_State* lua) {
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &call_carry_);
  end_.carry.clear();
  write_carry(lua, end_.carry);
  lua_pop(lua, 1);
}

bool BetPlayer::finish(lua_State* lua) {
  if (bet_.carries()) {
    read_carry(lua);
  }
  if (lua_isnil(lua, -2) && lua_isnil(lua, -1)) {
    return false;
  }
  if (end_.carry == bet_.first_carry) {
    end_.carry.clear();
  }
  end_.pay = pay_at(lua, -2);
  if (!lua_isnil(lua, -1) && lua_isstring(lua, -1) == 0) {
    throw InputError(fmt::format("the outcome's name is {}; write it in quotes", lua::describe(lua, -1)));
  }
  end_.name = lua_isnil(lua, -1) ? "" : lua::text_at(lua, -1);
  return true;
}

}  // namespace longrun::script
