#include "games/script/tracer.hpp"

#include <algorithm>
#include <array>
#include <new>
#include <utility>

#include "games/lua/memory.hpp"
#include "games/lua/traced_code.hpp"
#include "games/script/interpreter.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::script {
namespace {

constexpr std::size_t max_trace_steps = 1000;
// Loading takes as long as so many steps of a call, for each of its own steps and each byte of code.
constexpr std::uint64_t steps_for_loaded_step = 25;
constexpr std::uint64_t steps_for_byte = 128;
constexpr const char* stand_in_type = "stand-in";

struct StandIn {
  /// The last three serve `traced_code_of`. A `table` holds the `t` of `at(t)`, and `compared` the `b` of `same | b`.
  enum class Kind : std::uint8_t { number, name, table, same, compared };

  Kind kind = Kind::number;
  Register place = 0;
  bool is_known = false;

  static StandIn* at(lua_State* lua, int index) {
    return static_cast<StandIn*>(luaL_testudata(lua, index, stand_in_type));
  }
  static bool is_at(lua_State* lua, int index, Kind kind) {
    const StandIn* found = at(lua, index);
    return found != nullptr && found->kind == kind;
  }
  static bool is_number_at(lua_State* lua, int index) {
    return lua_type(lua, index) == LUA_TNUMBER || is_at(lua, index, Kind::number);
  }

  void push(lua_State* lua) const {
    new (lua_newuserdatauv(lua, sizeof(StandIn), 1)) StandIn(*this);
    luaL_setmetatable(lua, stand_in_type);
  }
  static int push_holding(lua_State* lua, int index, Kind kind) {
    StandIn{.kind = kind}.push(lua);
    lua_pushvalue(lua, index);
    lua_setiuservalue(lua, -2, 1);
    return 1;
  }
  /// Puts what it holds in its place, if it is of this kind.
  static bool open(lua_State* lua, int index, Kind kind) {
    if (!is_at(lua, index, kind)) {
      return false;
    }
    lua_getiuservalue(lua, index, 1);
    lua_replace(lua, index);
    return true;
  }
};

}  // namespace

// The operators and the library of a traced script, and the functions that every `game` has.
struct TracedLibrary {
  using Kind = StandIn::Kind;

  static void make_all_known(lua_State* lua) {
    for (int index = 1; index <= lua_gettop(lua); ++index) {
      Tracer::of(lua).make_known(lua, index);
    }
  }

  static bool has_numbers(lua_State* lua) { return StandIn::is_number_at(lua, 1) && StandIn::is_number_at(lua, 2); }

  static int push_step(lua_State* lua, Step::Act act, int second) {
    Tracer& tracer = Tracer::of(lua);
    Tracer::push_number(lua, tracer.take(act, {tracer.number_at(lua, 1), tracer.number_at(lua, second)}));
    return 1;
  }

  // Its upvalue is the operator's code. A unary operator is given its operand twice.
  static int calculate(lua_State* lua) {
    const auto operation = static_cast<int>(lua_tointeger(lua, lua_upvalueindex(1)));
    if (StandIn::is_at(lua, 1, Kind::same)) {
      return StandIn::push_holding(lua, 2, Kind::compared);
    }
    if (has_numbers(lua)) {
      return push_step(lua, arithmetic_act(operation), 2);
    }
    make_all_known(lua);
    lua_arith(lua, operation);
    return 1;
  }

  static bool are_equal(lua_State* lua) {
    Tracer& tracer = Tracer::of(lua);
    const auto is_name = [&](int index) {
      return StandIn::is_at(lua, index, Kind::name) ||
             (lua_type(lua, index) == LUA_TSTRING &&
              std::ranges::count(tracer.host().names(), lua::text_at(lua, index)) > 0);
    };
    const bool has_stand_in = StandIn::at(lua, 1) != nullptr || StandIn::at(lua, 2) != nullptr;
    if (has_stand_in && has_numbers(lua)) {
      return compare_numbers(lua, LUA_OPEQ);
    }
    if (has_stand_in && is_name(1) && is_name(2)) {
      const Register left = tracer.name_at(lua, 1);
      return tracer.compare(LUA_OPEQ, left, tracer.name_at(lua, 2));
    }
    return lua_rawequal(lua, 1, 2) != 0;
  }

  static bool compare_numbers(lua_State* lua, int comparison) {
    Tracer& tracer = Tracer::of(lua);
    const Register left = tracer.number_at(lua, 1);
    return tracer.compare(comparison, left, tracer.number_at(lua, 2));
  }

  template <int comparison>
  static int compare(lua_State* lua) {
    if (StandIn::open(lua, 2, Kind::compared)) {
      lua_pushboolean(lua, static_cast<int>(are_equal(lua) == (comparison == LUA_OPLE)));
    } else if (has_numbers(lua)) {
      lua_pushboolean(lua, static_cast<int>(compare_numbers(lua, comparison)));
    } else {
      make_all_known(lua);
      lua_pushboolean(lua, lua_compare(lua, 1, 2, comparison));
    }
    return 1;
  }

  static int join(lua_State* lua) {
    make_all_known(lua);
    lua_concat(lua, 2);
    return 1;
  }

  static int hold_table(lua_State* lua) { return StandIn::push_holding(lua, 1, Kind::table); }

  static int give_known(lua_State* lua) {
    lua_settop(lua, 1);
    make_all_known(lua);
    return 1;
  }

  // A number from a constant table, such as a list of prizes, is a step. Its key then need not be known.
  static bool look_up(lua_State* lua) {
    constexpr lua_Integer max_key = 255;
    lua::push_entries(lua, 1);
    std::vector<std::optional<lua::Number>> numbers;
    for (lua_Integer key = 0; key <= max_key && lua_rawequal(lua, 1, 3) == 0; ++key, lua_pop(lua, 1)) {
      if (lua_rawgeti(lua, 3, key) == LUA_TNUMBER) {
        numbers.resize(static_cast<std::size_t>(key));
        numbers.emplace_back(lua::Number::at(lua, -1));
      }
    }
    lua_pop(lua, 1);
    Tracer& tracer = Tracer::of(lua);
    const Register table = tracer.place_of(std::move(numbers), tracer.frame_.tables, tracer.tables_);
    const std::optional<Register> found = tracer.attempt(look_up_number, {tracer.number_at(lua, 2), table}, 1);
    if (found) {
      Tracer::push_number(lua, *found);
    }
    return found.has_value();
  }

  static int read_entry(lua_State* lua) {
    StandIn::open(lua, 1, Kind::table);
    if (!lua_istable(lua, 1) || !StandIn::is_at(lua, 2, Kind::number) || !look_up(lua)) {
      make_all_known(lua);
      lua_gettable(lua, 1);
    }
    return 1;
  }

  static int write_entry(lua_State* lua) {
    if (!StandIn::open(lua, 1, Kind::table)) {
      Tracer::refuse();
    }
    Tracer::of(lua).make_known(lua, 2);
    lua_settable(lua, 1);
    return 0;
  }

  // Its upvalue is a function of the library. One that `pairs` gives compares keys, so that is wrapped too.
  static int call_with_known(lua_State* lua) {
    make_all_known(lua);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    if (lua_gettop(lua) == 1 && lua_iscfunction(lua, 1) != 0 && lua_getupvalue(lua, 1, 3) != nullptr) {
      lua_pop(lua, 1);
      lua_pushcclosure(lua, lua::guarded<call_with_known>, 1);
    }
    return lua_gettop(lua);
  }

  template <Step::Act act, int arguments>
  static int call_as_step(lua_State* lua) {
    const bool fits = lua_gettop(lua) == arguments && StandIn::is_number_at(lua, 1) &&
                      StandIn::is_number_at(lua, arguments) &&
                      (StandIn::at(lua, 1) != nullptr || StandIn::at(lua, arguments) != nullptr);
    return fits ? push_step(lua, act, arguments) : call_with_known(lua);
  }

  static lua_CFunction wrapper_of(std::string_view name) {
    // These pass a stand-in on without looking at it, or else refuse it.
    constexpr std::array<std::string_view, 6> unwrapped{"assert", "insert", "ipairs", "pack", "print", "select"};
    if (name == "min" || name == "max") {
      return name == "min" ? lua::guarded<call_as_step<take_smaller, 2>> : lua::guarded<call_as_step<take_larger, 2>>;
    }
    if (name == "floor") {
      return lua::guarded<call_as_step<round_down, 1>>;
    }
    return std::ranges::count(unwrapped, name) > 0 ? nullptr : lua::guarded<call_with_known>;
  }

  static void wrap_functions(lua_State* lua) {
    for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
      if (lua_istable(lua, -1)) {
        wrap_functions(lua);
      } else if (const lua_CFunction wrapper = wrapper_of(lua::text_at(lua, -2));
                 wrapper != nullptr && lua_isfunction(lua, -1)) {
        lua_pushvalue(lua, -2);
        lua_pushvalue(lua, -2);
        lua_pushcclosure(lua, wrapper, 1);
        lua_rawset(lua, -5);
      }
    }
  }

  static void prepare(lua_State* lua) {
    // These are in the order of their codes.
    constexpr std::array operators{"__add",  "__sub", "__mul",  "__mod", "__pow", "__div", "__idiv",
                                   "__band", "__bor", "__bxor", "__shl", "__shr", "__unm", "__bnot"};
    static constexpr std::array<luaL_Reg, 6> others{{{"__lt", lua::guarded<compare<LUA_OPLT>>},
                                                     {"__le", lua::guarded<compare<LUA_OPLE>>},
                                                     {"__concat", lua::guarded<join>},
                                                     {"__index", lua::guarded<read_entry>},
                                                     {"__newindex", lua::guarded<write_entry>},
                                                     {}}};
    luaL_newmetatable(lua, stand_in_type);
    luaL_setfuncs(lua, others.data(), 0);
    for (lua_Integer code = LUA_OPADD; const char* name : operators) {
      lua_pushinteger(lua, code++);
      lua_pushcclosure(lua, lua::guarded<calculate>, 1);
      lua_setfield(lua, -2, name);
    }
    lua_pushglobaltable(lua);
    wrap_functions(lua);
    lua_pop(lua, 2);
    lua_pushcfunction(lua, hold_table);
    lua_pushcfunction(lua, lua::guarded<give_known>);
    StandIn{.kind = Kind::same}.push(lua);
  }

  static int draw(lua_State* lua) {
    Tracer& tracer = Tracer::of(lua);
    if (!lua_istable(lua, 2)) {
      Tracer::push_number(lua, tracer.take(draw_up_to, {tracer.number_at(lua, 2)}));
      return 1;
    }
    lua::push_entries(lua, 2);
    for (lua_Integer place = 1; lua_rawgeti(lua, -1, place) != LUA_TNIL; ++place) {
      tracer.make_known(lua, -1);
      lua_rawseti(lua, -2, place);
    }
    lua_pop(lua, 1);
    std::vector<std::uint32_t> sums;
    read_draw_weights(lua, sums);
    const Register weights = tracer.place_of(std::move(sums), tracer.frame_.weights, tracer.weights_);
    Tracer::push_number(lua, tracer.take(draw_by_weights, {weights}));
    return 1;
  }

  static int emit(lua_State* /*lua*/) { return 0; }

  static int read_field(lua_State* lua) {
    Tracer::of(lua).host().push_field(lua, lua::text_at(lua, 2));
    return 1;
  }
};

Trace Tracer::trace(std::string_view state) {
  trace_ = {};
  results_ = 0;
  const auto stand_in = [&](lua_State* lua) {
    if (lua_type(lua, -1) == LUA_TNUMBER) {
      frame_.registers[results_] = lua::Number::at(lua, -1);
      lua_pop(lua, 1);
      push_number(lua, results_++);
    }
  };
  const auto push_state = [&](lua_State* lua) {
    lua::read_state(lua, state, stand_in);
    frame_.path->rewind();
    host_.begin(*frame_.path, state);
  };
  const auto prepare = [&](lua_State* lua) {
    lua::Sandbox::of(lua).host = this;
    TracedLibrary::prepare(lua);
  };
  try {
    if (!program_) {
      const lua::Program::Edition edition{.code = lua::traced_code_of(source_.code()), .prepare = prepare};
      program_ = std::make_unique<lua::Program>(source_, lua::Work(), lua::Sandbox::Counting::exact, &edition);
      load_cost_ =
          (steps_for_loaded_step * program_->sandbox().steps_taken()) + (steps_for_byte * source_.code().size());
    }
    program_->call({.push_game = [&](lua_State* lua) { push_game(lua); },
                    .push_state = push_state,
                    .finish = [&](lua_State* lua) { finish(lua); }},
                   false);
    trace_.cost = program_->sandbox().steps_taken();
  } catch (const InputError&) {
    can_load_ = program_ != nullptr;
    trace_.cost = can_load_ ? program_->sandbox().steps_taken() : 0;
    // The call may have left a stand-in where the next would find it.
    if (can_load_ && !program_->is_as_loaded()) {
      trace_.cost += load_cost_;
      program_.reset();
    }
  }
  return std::move(trace_);
}

void Tracer::push_game(lua_State* lua) {
  static constexpr std::array<luaL_Reg, 3> methods{
      {{"draw", lua::guarded<TracedLibrary::draw>}, {"emit", TracedLibrary::emit}, {}}};
  lua_newuserdatauv(lua, 0, 0);
  lua_newtable(lua);
  luaL_setfuncs(lua, methods.data(), 0);
  lua_rawgeti(lua, LUA_REGISTRYINDEX, program_->parameters());
  lua_setfield(lua, -2, "params");
  host().add_members(lua);
  lua::give_members(lua, lua::guarded<TracedLibrary::read_field>);
}

void Tracer::finish(lua_State* lua) {
  const int state = lua_gettop(lua) - 2;
  Trace::Ending ending{.is_last = host().trace_results(lua)};
  lua_settop(lua, state);
  lua::write_state(lua, ending.shape, [&](lua_State* /*lua*/) {
    if (StandIn::is_number_at(lua, -1)) {
      ending.numbers.push_back(number_at(lua, -1));
      lua_pop(lua, 1);
      lua_pushinteger(lua, 0);
    }
    make_known(lua, -1);
  });
  if (ending.shape.size() <= Frame::max_shape_bytes) {
    trace_.ending = std::move(ending);
  }
}

int Tracer::refuse(lua_State* /*lua*/) { throw InputError("this call cannot be traced"); }

std::optional<Register> Tracer::attempt(Step::Act act, std::array<Register, 3> in, std::size_t results) {
  if (trace_.steps.size() == max_trace_steps || results_ + results >= Frame::max_results) {
    refuse();
  }
  const Step step{.act = act, .in = in, .out = static_cast<Register>(results_)};
  if (!act(frame_, step)) {
    return std::nullopt;
  }
  trace_.steps.push_back(step);
  results_ += results;
  return step.out;
}

Register Tracer::take(Step::Act act, std::array<Register, 3> in, std::size_t results) {
  const std::optional<Register> first = attempt(act, in, results);
  if (!first) {
    refuse();
  }
  return *first;
}

bool Tracer::compare(int comparison, Register left, Register right) {
  if (attempt(comparison_act(comparison, true), {left, right}, 0)) {
    return true;
  }
  take(comparison_act(comparison, false), {left, right}, 0);
  return false;
}

Register Tracer::constant(lua::Number number) {
  if (frame_.registers.size() > UINT16_MAX) {
    refuse();
  }
  const auto [found, is_new] = constants_.try_emplace(number, frame_.registers.size());
  if (is_new) {
    frame_.registers.push_back(number);
  }
  return found->second;
}

template <class List>
Register Tracer::place_of(List list, std::vector<List>& lists, std::map<List, Register>& places) {
  if (lists.size() > UINT16_MAX) {
    refuse();
  }
  const auto [found, is_new] = places.try_emplace(list, lists.size());
  if (is_new) {
    bytes_ += 2 * (sizeof(*found) + (list.size() * sizeof(typename List::value_type)));
    lists.push_back(std::move(list));
  }
  return found->second;
}

Register Tracer::number_at(lua_State* lua, int index) {
  if (!StandIn::is_number_at(lua, index)) {
    refuse();
  }
  const StandIn* stand_in = StandIn::at(lua, index);
  return stand_in != nullptr ? stand_in->place : constant(lua::Number::at(lua, index));
}

Register Tracer::name_at(lua_State* lua, int index) {
  if (StandIn::is_at(lua, index, StandIn::Kind::name)) {
    return StandIn::at(lua, index)->place;
  }
  make_known(lua, index);
  const std::span<const std::string> names = host().names();
  const auto found = std::ranges::find(names, lua::text_at(lua, index));
  if (found == names.end()) {
    refuse();
  }
  return constant(lua::Number::of_integer(found - names.begin()));
}

void Tracer::push_number(lua_State* lua, std::size_t place) {
  StandIn{.kind = StandIn::Kind::number, .place = static_cast<Register>(place)}.push(lua);
}

void Tracer::push_name(lua_State* lua, std::size_t place) {
  StandIn{.kind = StandIn::Kind::name, .place = static_cast<Register>(place)}.push(lua);
}

lua::Number Tracer::known(std::size_t place) {
  take(is_same_number, {static_cast<Register>(place), constant(frame_.registers[place])}, 0);
  return frame_.registers[place];
}

void Tracer::make_known(lua_State* lua, int index) {
  index = lua_absindex(lua, index);
  StandIn* stand_in = StandIn::at(lua, index);
  if (stand_in == nullptr) {
    return;
  }
  if (stand_in->kind > StandIn::Kind::name) {
    refuse();
  }
  const lua::Number number =
      std::exchange(stand_in->is_known, true) ? frame_.registers[stand_in->place] : known(stand_in->place);
  if (stand_in->kind == StandIn::Kind::name) {
    lua::push_text(lua, host().names()[number.bits()]);
  } else {
    number.push(lua);
  }
  lua_replace(lua, index);
}

}  // namespace longrun::script
