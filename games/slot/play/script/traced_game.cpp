#include "games/slot/play/script/traced_game.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <iterator>

#include "games/lua/memory.hpp"
#include "games/script/pay.hpp"
#include "games/script/tracer.hpp"
#include "games/slot/play/script/script_host.hpp"
#include "games/slot/play/script/window_methods.hpp"

namespace longrun::slot {
namespace {

// A step on a window has that window's place as its first input.
namespace steps {

using lua::Number;
using script::Frame;
using script::Step;

constexpr script::Register own_reels = UINT16_MAX;

ScriptHost& host(Frame& frame) { return static_cast<TracedGame&>(frame.host).host; }
Cells& picked(Frame& frame) { return static_cast<TracedGame&>(frame.host).picked; }
ScriptWindow& window(Frame& frame, const Step& step) { return host(frame).window_at(step.in[0]); }

// A window that was landed has been checked already.
ScriptWindow& playable(Frame& frame, const Step& step) {
  ++frame.slow_steps;
  if (step.in[0] == 0) {
    check_script_can_play(window(frame, step).mode());
  }
  return window(frame, step);
}

Number in_bets(Frame& frame, Credits credits) { return Number::of_float(host(frame).in_bets(credits)); }

template <class... Integers>
bool give(Frame& frame, const Step& step, Integers... integers) {
  return frame.give(step, Number::of_integer(integers)...);
}

// Each of the steps that pick cells gives their count.
bool pick(Frame& frame, const Step& step, Cells cells) { return give(frame, step, (picked(frame) = cells).count()); }

bool pick_none(Frame& frame, const Step& step) { return pick(frame, step, {}); }
bool pick_same(Frame& frame, const Step& step) { return pick(frame, step, picked(frame)); }
bool pick_given(Frame& frame, const Step& step) { return pick(frame, step, host(frame).given().cells); }
bool pick_all(Frame& frame, const Step& step) { return pick(frame, step, window(frame, step).tiles().cells()); }

bool pick_symbol(Frame& frame, const Step& step) {
  return pick(frame, step, window(frame, step).tiles().showing(static_cast<Symbol>(frame.in(step, 1).bits())));
}

// Its second input is the group's place.
bool pick_group(Frame& frame, const Step& step) {
  const SymbolSet& group = std::next(host(frame).script().groups.begin(), step.in[1])->second;
  return pick(frame, step, window(frame, step).tiles().showing(group));
}

bool pick_mask(Frame& frame, const Step& step) {
  const Number& mask = frame.in(step, 1);
  return mask.is_integer() && pick(frame, step, window(frame, step).masks().cells_of(mask.bits()));
}

std::size_t rows_on(Frame& frame, const Step& step) {
  const std::uint64_t reel = frame.in(step, 1).count_up_to(max_reels);
  return reel > 0 ? window(frame, step).tiles().heights()[reel - 1] : 0;
}

template <bool adds>
bool pick_cell(Frame& frame, const Step& step) {
  const std::uint64_t row = frame.in(step, 2).count_up_to(rows_on(frame, step));
  if (row == 0) {
    return false;
  }
  const Cells cell = Cells::only(cell_at(frame.in(step, 1).count_up_to(max_reels) - 1, row - 1));
  picked(frame) = adds ? picked(frame) | cell : cell;
  return true;
}

// It gives the reel and the row of each cell, and then, `with_tiles`, its symbol and its value.
template <bool with_tiles>
bool list_picked(Frame& frame, const Step& step) {
  Number* result = &frame.registers[step.out];
  for (const std::size_t cell : picked(frame)) {
    *result++ = Number::of_integer(reel_of(cell) + 1);
    *result++ = Number::of_integer(row_of(cell) + 1);
    if constexpr (with_tiles) {
      const Window& tiles = window(frame, step).tiles();
      *result++ = Number::of_integer(tiles.symbol(cell));
      *result++ =
          tiles.with_cash().contains(cell) ? in_bets(frame, tiles.cash(cell)) : Number::of_integer(tiles.value(cell));
    }
  }
  return true;
}

bool mask_picked(Frame& frame, const Step& step) {
  return give(frame, step, window(frame, step).masks().mask_of(picked(frame)));
}

template <bool has_value>
bool set_picked(Frame& frame, const Step& step) {
  ScriptWindow& changed = window(frame, step);
  const auto symbol = static_cast<Symbol>(frame.in(step, 1).bits());
  std::optional<std::uint64_t> value;
  if (has_value && changed.mode().cash.symbols[symbol]) {
    value = script::parts_of(frame.in(step, 2).real(), host(frame).script().bet);
    if (!value || *value > max_spin_win) {
      return false;
    }
  } else if (has_value && frame.in(step, 2).real() != 0) {
    value = frame.in(step, 2).count_up_to(max_multiplier);
    if (value == 0U) {
      return false;
    }
  }
  for (const std::size_t cell : picked(frame)) {
    changed.set(cell, symbol, value);
  }
  return true;
}

bool reels(Frame& frame, const Step& step) { return give(frame, step, window(frame, step).mode().reel_count()); }
bool rows(Frame& frame, const Step& step) {
  return rows_on(frame, step) > 0 && give(frame, step, rows_on(frame, step));
}
bool pay(Frame& frame, const Step& step) { return frame.give(step, in_bets(frame, playable(frame, step).pay())); }

template <bool takes_picked>
bool tumble(Frame& frame, const Step& step) {
  return give(frame, step, playable(frame, step).tumble(takes_picked ? std::optional(picked(frame)) : std::nullopt));
}

// These are the results of `read_win`, which also picks the win's cells.
enum WinPart : std::uint8_t { kind, symbol, count, place, line_or_ways, cell_count, win_pay, win_parts };

bool read_win(Frame& frame, const Step& step) {
  const std::span<const Win> wins = playable(frame, step).wins();
  const std::uint64_t number = frame.in(step, 1).count_up_to(UINT32_MAX);
  if (number == 0 || number > wins.size()) {
    return number > 0 && give(frame, step, Combination::Kind::nothing);
  }
  const Win& win = wins[number - 1];
  const Combination& won = win.combination;
  picked(frame) = win.cells;
  frame.registers[step.out + win_pay] = in_bets(frame, win.credits);
  return give(frame, step, won.kind,
              won.kind == Combination::Kind::run ? window(frame, step).mode().pays.rows[won.rule].symbol : 0, won.count,
              place_kind_of(win), win.line ? *win.line + 1 : win.ways, win.cells.count());
}

// Its input is `own_reels` or a feature's place. The place after the last is for the paid spin's reels.
bool land(Frame& frame, const Step& step) {
  const Mode* mode = host(frame).given().mode;
  if (const Machine& machine = host(frame).machine(); step.in[0] != own_reels) {
    mode = step.in[0] < machine.features.size() ? machine.features[step.in[0]].any_mode() : &machine.base();
  }
  check_script_can_play(*mode);
  host(frame).land_window(*mode);
  return true;
}

bool add_pay(Frame& frame, const Step& step) {
  const std::optional<Credits> credits = script::parts_of(frame.in(step, 0).real(), host(frame).script().bet);
  host(frame).add_pay(credits.value_or(0));
  return credits.has_value();
}

// Its first input is the feature's place, and its third is whether the award takes the picked cells.
bool start(Frame& frame, const Step& step) {
  const auto award = static_cast<std::uint32_t>(frame.in(step, 1).count_up_to(max_award));
  host(frame).add_award(step.in[0], award, step.in[2] != 0 ? std::optional(picked(frame)) : std::nullopt);
  return award > 0;
}

// Which window is the main one can depend on the bet.
bool is_main_window(Frame& frame, const Step& step) { return host(frame).main_window() == &window(frame, step); }

bool count_bits(Frame& frame, const Step& step) {
  return frame.in(step, 0).is_integer() && give(frame, step, std::popcount(frame.in(step, 0).bits()));
}

bool award(Frame& frame, const Step& step) { return give(frame, step, host(frame).read_award()); }
bool has_window(Frame& frame, const Step& step) {
  return give(frame, step, host(frame).open_given_window() != nullptr);
}

}  // namespace steps

// A function of `game` or of a window, as it is being traced.
class TracedCall {
 public:
  explicit TracedCall(lua_State* lua)
      : lua_(lua), tracer_(script::Tracer::of(lua)), host_(static_cast<TracedGame&>(tracer_.host()).host) {}

  template <int (TracedCall::*method)()>
  static int of_game(lua_State* lua) {
    return (TracedCall(lua).*method)();
  }

  template <int (TracedCall::*method)()>
  static int of_window(lua_State* lua) {
    TracedCall call(lua);
    call.use_window(lua_touserdata(lua, 1));
    return (call.*method)();
  }

  int reels() { return push(take(steps::reels)); }
  int rows() { return push(take(steps::rows, number(2))); }
  int count() { return push(pick_showing()); }
  int find() { return push_list<true>(pick_showing()); }
  int cells() { return push_list<true>(pick_argument(2)); }
  int pay() { return push(take(steps::pay)); }

  int get() {
    pick_cell<false>(2);
    const Register first = tracer_.take(steps::list_picked<true>, {window_}, 4);
    script::Tracer::push_name(lua_, first + 2U);
    return 1 + push(first + 3U);
  }

  int set() {
    pick_cell<false>(2);
    return set_picked(4);
  }

  int fill() {
    pick_argument(2);
    tracer_.allow_extra_work(steps_for_method * max_cells);
    return set_picked(3);
  }

  int mask() {
    lua_istable(lua_, 2) ? pick_argument(2) : pick_showing();
    return push(take(steps::mask_picked));
  }

  int tumble() {
    const bool has_cells = pick_if_given(2);
    lua_pushboolean(lua_, static_cast<int>(known(take(has_cells ? steps::tumble<true> : steps::tumble<false>))));
    return 1;
  }

  int win() {
    const auto [first, kind] = read_win(number(2));
    if (kind == Combination::Kind::nothing) {
      lua_pushnil(lua_);
      return 1;
    }
    push(first + steps::win_pay);
    push(take(steps::mask_picked));
    script::Tracer::push_name(lua_, first + steps::symbol);
    lua_pop(lua_, kind == Combination::Kind::run ? 0 : 1);
    return kind == Combination::Kind::run ? 3 : 2;
  }

  int wins() {
    lua_settop(lua_, 0);
    while (push_win(lua_gettop(lua_) + 1)) {
      luaL_checkstack(lua_, LUA_MINSTACK, nullptr);
    }
    lua_createtable(lua_, lua_gettop(lua_), 0);
    lua_insert(lua_, 1);
    while (lua_gettop(lua_) > 1) {
      lua_rawseti(lua_, 1, lua_gettop(lua_) - 1);
    }
    return 1;
  }

  int count_bits() { return push(tracer_.take(steps::count_bits, {number(2)})); }
  int add_pay() { return add_pay_at(2); }
  int add_pay_at(int index) {
    tracer_.take(steps::add_pay, {number(index)}, 0);
    return 0;
  }

  int land() {
    host_.refuse_in_modifier("game:land");
    Register reels = steps::own_reels;
    if (!lua_isnoneornil(lua_, 2)) {
      tracer_.make_known(lua_, 2);
      const std::vector<Feature>& features = host_.machine().features;
      const Mode* mode = &host_.mode_named(lua_, 2);
      reels = static_cast<Register>(
          std::ranges::find_if(features, [&](const Feature& feature) { return feature.any_mode() == mode; }) -
          features.begin());
    }
    tracer_.take(steps::land, {reels}, 0);
    lua_pushlightuserdata(lua_, &host_.window_at(host_.windows_landed()));
    return 1;
  }

  int start() {
    host_.refuse_in_modifier("game:start");
    tracer_.make_known(lua_, 2);
    const auto feature = static_cast<Register>(host_.feature_named(lua_, 2));
    if (!lua_isnoneornil(lua_, 4)) {
      use_window(host_.main_window());
      take(steps::is_main_window);
    }
    const bool has_cells = pick_if_given(4);
    tracer_.take(steps::start, {feature, number(3), static_cast<Register>(has_cells)}, 0);
    return 0;
  }

  void push_field(std::string_view name) {
    if (name == "award") {
      push(take(steps::award));
    } else if (name == "cells") {
      push_list<false>(take(steps::pick_given));
    } else if (name != "window") {
      script::Tracer::refuse();
    } else if (known(take(steps::has_window)) != 0) {
      lua_pushlightuserdata(lua_, &host_.window_at(0));
    } else {
      lua_pushnil(lua_);
    }
  }

 private:
  using Register = script::Register;

  void use_window(const void* window) {
    for (; &host_.window_at(window_) != window; ++window_) {
      if (window_ == host_.windows_landed()) {
        script::Tracer::refuse();
      }
    }
  }

  Register take(script::Step::Act act, Register second = 0, Register third = 0) {
    return tracer_.take(act, {window_, second, third});
  }
  Register number(int index) { return tracer_.number_at(lua_, index); }
  std::size_t known(std::size_t place) { return tracer_.known(place).bits(); }
  int push(std::size_t place) {
    script::Tracer::push_number(lua_, place);
    return 1;
  }
  void set_field(const char* key, std::size_t place, bool is_name = false) {
    (is_name ? script::Tracer::push_name : script::Tracer::push_number)(lua_, place);
    lua_setfield(lua_, -2, key);
  }

  // The row comes after the reel.
  template <bool adds>
  void pick_cell(int index) {
    tracer_.take(steps::pick_cell<adds>, {window_, number(index), number(index + 1)}, 0);
  }

  // These two give the register of the count.
  Register pick_showing() {
    if (lua_isnoneornil(lua_, 2)) {
      return take(steps::pick_all);
    }
    if (const auto& groups = host_.script().groups; !groups.empty()) {
      tracer_.make_known(lua_, 2);
      if (const auto group = groups.find(lua::text_at(lua_, 2)); group != groups.end()) {
        return take(steps::pick_group, static_cast<Register>(std::distance(groups.begin(), group)));
      }
    }
    return take(steps::pick_symbol, tracer_.name_at(lua_, 2));
  }

  Register pick_argument(int index) {
    if (!lua_istable(lua_, index)) {
      return take(steps::pick_mask, number(index));
    }
    take(steps::pick_none);
    for (lua_Integer place = luaL_len(lua_, index); place > 0; --place) {
      lua_geti(lua_, index, place);
      lua_getfield(lua_, -1, "reel");
      lua_getfield(lua_, -2, "row");
      pick_cell<true>(lua_gettop(lua_) - 1);
      lua_pop(lua_, 3);
    }
    return take(steps::pick_same);
  }

  bool pick_if_given(int index) {
    const bool is_given = !lua_isnoneornil(lua_, index);
    if (is_given) {
      pick_argument(index);
    }
    return is_given;
  }

  // The value comes after the symbol.
  int set_picked(int index) {
    const Register symbol = tracer_.name_at(lua_, index);
    if (lua_isnoneornil(lua_, index + 1)) {
      take(steps::set_picked<false>, symbol);
    } else {
      take(steps::set_picked<true>, symbol, number(index + 1));
    }
    return 0;
  }

  template <bool with_tiles>
  int push_list(std::size_t count_register) {
    constexpr int fields = with_tiles ? 4 : 2;
    const std::size_t count = known(count_register);
    std::size_t first = tracer_.take(steps::list_picked<with_tiles>, {window_}, count * fields);
    lua_createtable(lua_, static_cast<int>(count), 0);
    for (lua_Integer place = 1; std::cmp_less_equal(place, count); ++place, first += fields) {
      lua_createtable(lua_, 0, fields);
      set_field("reel", first);
      set_field("row", first + 1);
      if (with_tiles) {
        set_field("symbol", first + 2, true);
        set_field("value", first + 3);
      }
      lua_rawseti(lua_, -2, place);
    }
    return 1;
  }

  std::pair<std::size_t, Combination::Kind> read_win(Register number) {
    const std::size_t first = tracer_.take(steps::read_win, {window_, number}, steps::win_parts);
    return {first, static_cast<Combination::Kind>(known(first + steps::kind))};
  }

  bool push_win(int number) {
    const auto [first, kind] = read_win(tracer_.constant(lua::Number::of_integer(number)));
    if (kind == Combination::Kind::nothing) {
      return false;
    }
    // A pattern's name is not one of the `names`.
    if (kind == Combination::Kind::pattern) {
      script::Tracer::refuse();
    }
    lua_createtable(lua_, 0, 6);
    lua_pushstring(lua_, win_kind_names.at(static_cast<std::size_t>(kind)));
    lua_setfield(lua_, -2, "kind");
    if (kind == Combination::Kind::run) {
      set_field("symbol", first + steps::symbol, true);
    }
    set_field("count", first + steps::count);
    if (const std::size_t place = known(first + steps::place); place > 0) {
      set_field(place == 2 ? "line" : "ways", first + steps::line_or_ways);
    }
    set_field("pay", first + steps::win_pay);
    push_list<false>(first + steps::cell_count);
    lua_setfield(lua_, -2, "cells");
    return true;
  }

  lua_State* lua_;
  script::Tracer& tracer_;
  ScriptHost& host_;
  Register window_ = 0;
};

template <int (TracedCall::*method)()>
constexpr lua_CFunction game_function = lua::guarded<TracedCall::of_game<method>>;
template <int (TracedCall::*method)()>
constexpr lua_CFunction window_function = lua::guarded<TracedCall::of_window<method>>;

}  // namespace

void TracedGame::add_members(lua_State* lua) {
  static constexpr std::array<luaL_Reg, 5> of_game{{{"count", game_function<&TracedCall::count_bits>},
                                                    {"land", game_function<&TracedCall::land>},
                                                    {"pay", game_function<&TracedCall::add_pay>},
                                                    {"start", game_function<&TracedCall::start>},
                                                    {}}};
  static constexpr std::array<luaL_Reg, 14> of_window{{{"reels", window_function<&TracedCall::reels>},
                                                       {"rows", window_function<&TracedCall::rows>},
                                                       {"get", window_function<&TracedCall::get>},
                                                       {"set", window_function<&TracedCall::set>},
                                                       {"count", window_function<&TracedCall::count>},
                                                       {"find", window_function<&TracedCall::find>},
                                                       {"wins", window_function<&TracedCall::wins>},
                                                       {"pay", window_function<&TracedCall::pay>},
                                                       {"tumble", window_function<&TracedCall::tumble>},
                                                       {"mask", window_function<&TracedCall::mask>},
                                                       {"cells", window_function<&TracedCall::cells>},
                                                       {"fill", window_function<&TracedCall::fill>},
                                                       {"win", window_function<&TracedCall::win>},
                                                       {}}};
  luaL_setfuncs(lua, of_game.data(), 0);
  lua_pushlightuserdata(lua, nullptr);
  lua_newtable(lua);
  luaL_setfuncs(lua, of_window.data(), 0);
  lua::give_members(lua, lua::guarded<script::Tracer::refuse>);
  lua_pop(lua, 1);
}

void TracedGame::push_field(lua_State* lua, std::string_view name) { TracedCall(lua).push_field(name); }

bool TracedGame::trace_results(lua_State* lua) {
  if (host.is_modifier()) {
    script::Tracer::of(lua).make_known(lua, -2);
    return true;
  }
  const bool is_last = !lua_isnil(lua, -2) || !lua_isnil(lua, -1);
  if (is_last) {
    TracedCall(lua).add_pay_at(-2);
  }
  return is_last;
}

void TracedGame::end_call(bool is_last, const std::function<bool()>& leaves_first_state) {
  host.count_awards(is_last, leaves_first_state);
}

std::string TracedGame::effect() const {
  std::string bytes;
  const auto write = [&](auto... numbers) { (lua::write_number(numbers, bytes), ...); };
  write(host.result().credits, host.result().awards.size());
  for (const Award& award : host.result().awards) {
    write(award.feature, award.count);
  }
  for (std::size_t place = host.given_window() != nullptr ? 0 : 1; place <= host.windows_landed(); ++place) {
    const Window& tiles = host.window_at(place).tiles();
    for (const std::size_t cell : tiles.cells()) {
      write(tiles.symbol(cell), tiles.with_cash().contains(cell) ? tiles.cash(cell) : tiles.value(cell));
    }
  }
  return bytes;
}

std::span<const std::string> TracedGame::names() const { return host.script().symbols; }

}  // namespace longrun::slot
