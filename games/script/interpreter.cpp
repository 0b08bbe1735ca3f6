#include "games/script/interpreter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <optional>

#include "engine/support/text.hpp"
#include "games/lua/keys.hpp"
#include "games/lua/memory.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::script {
namespace {

constexpr std::size_t max_draw_weights = 10'000;

std::optional<std::uint32_t> draw_size_at(lua_State* lua, int index) {
  int is_whole = 0;
  const lua_Integer number = lua_type(lua, index) == LUA_TNUMBER ? lua_tointegerx(lua, index, &is_whole) : 0;
  return is_whole != 0 && number >= 0 && number <= UINT32_MAX ? std::optional(static_cast<std::uint32_t>(number))
                                                              : std::nullopt;
}

// It gives their running sums. Every entry is looked at, so that one with a key such as 0 is not skipped unnoticed.
void read_draw_weights(lua_State* lua, int table, std::vector<std::uint32_t>& weights) {
  lua::push_entries(lua, table);
  const lua_Unsigned length = lua_rawlen(lua, -1);
  if (length > max_draw_weights) {
    throw InputError(fmt::format("a draw has at most {} weights; draw in two stages", with_commas(max_draw_weights)));
  }
  lua::Sandbox::of(lua).charge(length);
  weights.resize(length);
  std::uint64_t total = 0;
  std::size_t seen = 0;
  bool is_list = true;
  bool are_whole = true;
  for (lua_pushnil(lua); is_list && lua_next(lua, -2) != 0; lua_pop(lua, 1), ++seen) {
    const std::uint32_t place = draw_size_at(lua, -2).value_or(0);
    const std::optional<std::uint32_t> weight = draw_size_at(lua, -1);
    is_list = place >= 1 && place <= length;
    are_whole = are_whole && weight;
    if (is_list) {
      total += weights[place - 1] = weight.value_or(0);
    }
  }
  if (!is_list || seen != length) {
    throw InputError("the weights of a draw must be a list from 1 with no gaps, such as {3, 0, 5}");
  }
  if (!are_whole) {
    throw InputError("each weight of a draw must be a whole number of 0 or more; scale them up, as in {25, 75}");
  }
  if (total == 0 || total > UINT32_MAX) {
    throw InputError(fmt::format("the weights of this draw add up to {}; make that 1 to {}", with_commas(total),
                                 with_commas(UINT32_MAX)));
  }
  std::partial_sum(weights.begin(), weights.end(), weights.begin());
}

}  // namespace

Interpreter::Interpreter(std::shared_ptr<const ScriptFile> file, Host& host)
    : file_(std::move(file)),
      host_(host),
      call_{.push_game = [this](lua_State* lua) { push_game(lua); },
            .push_state =
                [this](lua_State* lua) {
                  std::string_view bytes = state_;
                  lua::read_state(lua, bytes);
                  host_.begin(*path_, bytes);
                },
            .finish =
                [this](lua_State* lua) {
                  const int state = lua_gettop(lua) - 2;
                  is_last_ = host_.finish(lua);
                  next_state_.clear();
                  if (!is_last_) {
                    program_->check_returned_nothing();
                    lua_settop(lua, state);
                    lua::write_state(lua, next_state_);
                    program_->check_kept_state();
                    host_.remember(next_state_);
                  }
                }} {
  load();
  first_state_ = program_->first_state();
  place_ = program_->place();
}

bool Interpreter::call(std::string& state, Path& path) {
  state_ = state;
  path_ = &path;
  bool is_settled = false;
  try {
    if (program_) {
      call_once(false);
      is_settled = !program_->sandbox().came_near_memory_limit();
    }
  } catch (const InputError&) {
    is_settled = false;
  }
  // A new interpreter has the last word, so that it does not depend on what this thread was asked before.
  if (!is_settled) {
    load();
    call_once(true);
  }
  state.swap(next_state_);
  return is_last_;
}

bool Interpreter::call_aloud(std::string& state, Path& path, const std::function<void(std::string)>& print) {
  state_ = state;
  path_ = &path;
  load();
  program_->sandbox().on_print = print;
  call_once(true);
  program_->sandbox().on_print = nullptr;
  state.swap(next_state_);
  return is_last_;
}

void Interpreter::fail(const std::string& message) const { throw InputError(place_ + ": " + message); }

void Interpreter::load() {
  program_.reset();
  program_ = std::make_unique<lua::Program>(file_->source);
}

void Interpreter::call_once(bool traced) {
  path_->rewind();
  try {
    program_->call(call_, traced);
  } catch (const InputError&) {
    program_.reset();
    throw;
  }
}

Interpreter& Interpreter::of_upvalue(lua_State* lua) {
  return *static_cast<Interpreter*>(lua_touserdata(lua, lua_upvalueindex(1)));
}

int Interpreter::draw(lua_State* lua) {
  lua::check_colon(lua, "game:draw(6)");
  Interpreter& self = of_upvalue(lua);
  if (lua_gettop(lua) > 2) {
    throw InputError("'draw' takes one number, and gives 1 to that; for a list of weights write game:draw{3, 0, 5}");
  }
  std::size_t place = 0;
  if (lua_istable(lua, 2)) {
    read_draw_weights(lua, 2, self.weight_sums_);
    place = self.path_->weighted(self.weight_sums_);
  } else if (const std::uint32_t range = draw_size_at(lua, 2).value_or(0); range > 0) {
    place = self.path_->below(range);
  } else {
    throw InputError(fmt::format("cannot draw from {}; give a whole number from 1 to {}, or a list of weights",
                                 lua::describe(lua, 2), with_commas(UINT32_MAX)));
  }
  lua_pushinteger(lua, static_cast<lua_Integer>(place) + 1);
  return 1;
}

// It is asked for whatever the table of members lacks.
int Interpreter::read_field(lua_State* lua) {
  Host& host = of_upvalue(lua).host_;
  const std::string name = lua_type(lua, 2) == LUA_TSTRING ? std::string(lua::text_at(lua, 2)) : lua::describe(lua, 2);
  if (host.push_field(lua, name)) {
    return 1;
  }
  std::vector<std::string> known = host.field_names();
  for (const lua::Key& key : lua::sorted_keys(lua, 1)) {
    known.emplace_back(key.text);
  }
  std::ranges::sort(known);
  throw InputError(unknown_name("member of 'game'", name, known));
}

void Interpreter::push_game(lua_State* lua) {
  const auto set_closure = [&](const char* name, lua_CFunction function) {
    lua_pushlightuserdata(lua, this);
    lua_pushcclosure(lua, function, 1);
    lua_setfield(lua, -2, name);
  };
  lua_newuserdatauv(lua, 0, 0);
  lua_newtable(lua);
  lua_newtable(lua);
  set_closure("draw", lua::guarded<draw>);
  lua_rawgeti(lua, LUA_REGISTRYINDEX, program_->parameters());
  lua_setfield(lua, -2, "params");
  host_.add_members(lua);
  lua_newtable(lua);
  set_closure("__index", lua::guarded<read_field>);
  lua_setmetatable(lua, -2);
  lua_setfield(lua, -2, "__index");
  set_closure("__newindex", lua::guarded<lua::refuse_game_write>);
  lua_setmetatable(lua, -2);
}

}  // namespace longrun::script
