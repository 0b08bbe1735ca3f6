#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/support/text.hpp"
#include "games/lua/program.hpp"
#include "games/lua/table_view.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::lua {
namespace {

constexpr std::uint64_t steps_per_method = 20;

TableView& view_of(lua_State* lua) {
  check_colon(lua, R"(game:bet("red", 1))");
  return **static_cast<TableView**>(lua_touserdata(lua, 1));
}

BetId bet_argument(lua_State* lua, TableView& view, int arguments = 1) {
  Sandbox::of(lua).charge(steps_per_method);
  if (lua_type(lua, 2) != LUA_TSTRING) {
    throw InputError(fmt::format("the bet's name is {}; give a string, such as game.main_bet", describe(lua, 2)));
  }
  if (lua_gettop(lua) > arguments + 1) {
    throw InputError(fmt::format("this function takes only {}; remove the rest",
                                 arguments == 1 ? "a bet's name" : "a bet's name and an amount"));
  }
  return view.find_bet(text_at(lua, 2));
}

void push_or_nil(lua_State* lua, std::optional<Money> number) {
  if (number) {
    lua_pushinteger(lua, *number);
  } else {
    lua_pushnil(lua);
  }
}

// Money has decimals where a game's pays do.
void push_money(lua_State* lua, const TableView& view, Money amount) {
  if (const Money parts = view.table().money_parts(); amount % parts == 0) {
    lua_pushinteger(lua, amount / parts);
  } else {
    lua_pushnumber(lua, static_cast<lua_Number>(amount) / static_cast<lua_Number>(parts));
  }
}

// A stake is a whole number, whatever it costs.
void push_stake(lua_State* lua, const TableView& view, Money cost) {
  lua_pushinteger(lua, cost / view.table().stake_cost());
}

// This gives what the stake costs, which is cut to the most that any spot may hold.
Money stake_argument(lua_State* lua, const TableView& view) {
  const lua_Number amount = lua_type(lua, 3) == LUA_TNUMBER ? lua_tonumber(lua, 3) : -1;
  if (!(amount >= 0 && amount == std::floor(amount))) {
    throw InputError(
        fmt::format("the stake is {}; give a whole number, 0 or more (math.floor rounds down)", describe(lua, 3)));
  }
  const Money cost = view.table().stake_cost();
  const Money most = std::max(max_money, view.table().limits().max_bet) / cost;
  return static_cast<Money>(std::min(amount, static_cast<lua_Number>(most))) * cost;
}

void push_result(lua_State* lua, const std::optional<BetOutcome>& outcome) {
  constexpr std::array names{"win", "loss", "push"};
  lua_pushstring(lua, outcome ? names.at(static_cast<std::size_t>(outcome->result)) : nullptr);
}

int game_bet(lua_State* lua) {
  TableView& view = view_of(lua);
  const BetId bet = bet_argument(lua, view, 2);
  push_stake(lua, view, view.stake(bet, stake_argument(lua, view)));
  return 1;
}

int game_take(lua_State* lua) {
  TableView& view = view_of(lua);
  const BetId bet = bet_argument(lua, view, 2);
  view.take_part(bet, lua_gettop(lua) > 2 ? stake_argument(lua, view) : view.layout().amount_on(bet));
  return 0;
}

template <Order::Action Action>
int game_order(lua_State* lua) {
  TableView& view = view_of(lua);
  view.handle(Action, bet_argument(lua, view));
  return 0;
}

int game_quit(lua_State* lua) {
  view_of(lua).quit();
  return 0;
}

int game_amount(lua_State* lua) {
  TableView& view = view_of(lua);
  push_stake(lua, view, view.layout().amount_on(bet_argument(lua, view)));
  return 1;
}

int game_points(lua_State* lua) {
  TableView& view = view_of(lua);
  const BetId bet = bet_argument(lua, view);
  if (const std::string& name = view.table().bet_names()[bet]; name != "come" && name != "dont-come") {
    throw InputError(fmt::format("{} does not travel to a number; ask about 'come' or 'dont-come'", name));
  }
  lua_newtable(lua);
  for (lua_Integer count = 0; const Stake& stake : view.layout().stakes) {
    if (stake.bet == bet && stake.progress != 0) {
      lua_pushinteger(lua, stake.progress);
      lua_rawseti(lua, -2, ++count);
    }
  }
  return 1;
}

int game_room(lua_State* lua) {
  TableView& view = view_of(lua);
  push_stake(lua, view, view.table().room(view.layout(), bet_argument(lua, view)).value_or(0));
  return 1;
}

int game_result(lua_State* lua) {
  TableView& view = view_of(lua);
  push_result(lua, view.outcome(bet_argument(lua, view)));
  return 1;
}

int game_profit(lua_State* lua) {
  TableView& view = view_of(lua);
  push_money(lua, view, view.profit(bet_argument(lua, view)));
  return 1;
}

int game_watch(lua_State* lua) {
  TableView& view = view_of(lua);
  push_result(lua, view.watch(bet_argument(lua, view)));
  return 1;
}

void push_last(lua_State* lua, TableView& view) {
  const TableResult* last = view.last_result();
  lua_pushstring(lua, last == nullptr ? nullptr : last->name.c_str());
}

void push_total(lua_State* lua, TableView& view) {
  if (!view.table().results().front().total) {
    throw InputError("game.total is the total of the dice; without dice, use game.last");
  }
  const TableResult* last = view.last_result();
  push_or_nil(lua, last == nullptr ? std::nullopt : last->total);
}

void push_goal(lua_State* lua, TableView& view) {
  if (const std::optional<Money> goal = view.terms().goal) {
    push_money(lua, view, *goal);
  } else {
    lua_pushnil(lua);
  }
}

void push_point(lua_State* lua, TableView& view) {
  push_or_nil(lua, view.layout().point == 0 ? std::optional<Money>() : view.layout().point);
}

struct GameField {
  const char* name;
  void (*push)(lua_State*, TableView&);
};

constexpr auto game_fields = std::to_array<GameField>({
    {"unit", [](lua_State* lua, TableView& view) { push_stake(lua, view, view.terms().unit); }},
    {"main_bet", [](lua_State* lua, TableView& view) { push_text(lua, view.table().bet_names()[view.terms().bet]); }},
    {"goal", push_goal},
    {"starting_bankroll", [](lua_State* lua, TableView& view) { push_money(lua, view, view.terms().bankroll); }},
    {"chip", [](lua_State* lua, TableView& view) { push_stake(lua, view, view.table().limits().chip); }},
    {"min_bet", [](lua_State* lua, TableView& view) { push_stake(lua, view, view.table().limits().min_bet); }},
    {"max_bet", [](lua_State* lua, TableView& view) { push_stake(lua, view, view.table().limits().max_bet); }},
    {"cost", [](lua_State* lua, TableView& view) { push_money(lua, view, view.table().stake_cost()); }},
    {"bankroll", [](lua_State* lua, TableView& view) { push_money(lua, view, view.bankroll()); }},
    {"on_table", [](lua_State* lua, TableView& view) { push_money(lua, view, view.layout().money()); }},
    {"point", push_point},
    {"last", push_last},
    {"total", push_total},
});

constexpr auto game_methods = std::to_array<luaL_Reg>({
    {"amount", guarded<game_amount>},
    {"points", guarded<game_points>},
    {"room", guarded<game_room>},
    {"result", guarded<game_result>},
    {"profit", guarded<game_profit>},
    {"watch", guarded<game_watch>},
    {"bet", guarded<game_bet>},
    {"take", guarded<game_take>},
    {"on", guarded<game_order<Order::Action::on>>},
    {"off", guarded<game_order<Order::Action::off>>},
    {"quit", guarded<game_quit>},
});

// Its upvalue maps each name to a method, to the parameters, or to a place in `game_fields`.
int read_game_field(lua_State* lua) {
  lua_pushvalue(lua, 2);
  const int type = lua_rawget(lua, lua_upvalueindex(1));
  if (type == LUA_TNUMBER) {
    game_fields.at(static_cast<std::size_t>(lua_tointeger(lua, -1))).push(lua, view_of(lua));
  } else if (type == LUA_TNIL) {
    std::vector<std::string> known;
    std::ranges::transform(game_fields, std::back_inserter(known), &GameField::name);
    std::ranges::transform(game_methods, std::back_inserter(known), &luaL_Reg::name);
    throw InputError(unknown_name(
        "field", lua_type(lua, 2) == LUA_TSTRING ? std::string(text_at(lua, 2)) : describe(lua, 2), known));
  }
  return 1;
}

}  // namespace

void push_game(lua_State* lua, TableView& view, int parameters) {
  *static_cast<TableView**>(lua_newuserdatauv(lua, sizeof(void*), 0)) = &view;
  lua_newtable(lua);
  lua_newtable(lua);
  for (lua_Integer place = 0; const GameField& field : game_fields) {
    lua_pushinteger(lua, place++);
    lua_setfield(lua, -2, field.name);
  }
  for (const luaL_Reg& method : game_methods) {
    lua_pushcfunction(lua, method.func);
    lua_setfield(lua, -2, method.name);
  }
  lua_rawgeti(lua, LUA_REGISTRYINDEX, parameters);
  lua_setfield(lua, -2, "params");
  lua_pushcclosure(lua, guarded<read_game_field>, 1);
  lua_setfield(lua, -2, "__index");
  lua_pushcfunction(lua, guarded<refuse_game_write>);
  lua_setfield(lua, -2, "__newindex");
  lua_setmetatable(lua, -2);
}

}  // namespace longrun::lua
