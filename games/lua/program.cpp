#include "games/lua/program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "engine/support/text.hpp"
#include "games/lua/keys.hpp"
#include "games/lua/library.hpp"
#include "games/lua/memory.hpp"
#include "games/lua/quick_code.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::lua {
namespace {

constexpr lua_Integer program_format = 1;

void check_program_table(lua_State* lua, const ProgramForm& form) {
  if (!lua_istable(lua, -1)) {
    throw InputError(fmt::format("a {} must end with: return {{ format = 1, {} = function(game, state) ... end }}",
                                 form.noun, form.function));
  }
  if (lua_getfield(lua, -1, "format") == LUA_TNIL) {
    throw InputError("the returned table has no 'format'; add format = 1");
  }
  if (lua_type(lua, -1) != LUA_TNUMBER || lua_tointeger(lua, -1) != program_format) {
    throw InputError(
        fmt::format("'format' is {}, and this version reads format = {}", describe(lua, -1), program_format));
  }
  lua_pop(lua, 1);
  std::vector<std::string> known{"format"};
  known.insert(known.end(), form.other_keys.begin(), form.other_keys.end());
  known.insert(known.end(), {"state", form.function});
  for (const Key& key : sorted_keys(lua, -1)) {
    if (key.kind != Key::Kind::text) {
      throw InputError(fmt::format(
          "the returned table has an entry with no name; write {} = function(game, state) ... end", form.function));
    }
    if (!form.other_keys.empty() && std::ranges::find(known, key.text) == known.end()) {
      throw InputError(unknown_name("key", key.text, known));
    }
  }
}

}  // namespace

Program::Program(const Source& source, const Work& read_heading, Sandbox::Counting counting, const Edition* edition)
    : source_(source), sandbox_(source.file().label, counting) {
  Sandbox::Watch watch{.after_line = [](lua_State*) {}};
  ParameterSetter setter(source.settings(), source.early_table().value_or(0));
  if (source.early_table()) {
    watch.before_step = [&](lua_State* lua) { setter.step(lua); };
  }
  sandbox_.run([&](lua_State* lua) { load(lua, read_heading, edition); }, &watch);
  place_ = fmt::format("{}:{}", printable(source.file().label), facts_.function_line);
}

void Program::load(lua_State* lua, const Work& read_heading, const Edition* edition) {
  open_library(lua);
  // A script can reach the string library through any string, even if it drops the global.
  lua_newtable(lua);
  lua_pushglobaltable(lua);
  lua_getfield(lua, -1, "string");
  lua_rawseti(lua, -3, 1);
  lua_rawseti(lua, -2, 2);
  run_code(lua, edition);
  check_program_table(lua, source_.form());
  if (read_heading) {
    read_heading(lua);
  }
  read_parameter_table(lua);
  read_state_and_function(lua);
  lua_rawseti(lua, -2, 3);
  lua_rawgeti(lua, LUA_REGISTRYINDEX, function_);
  facts_.fingerprint = constants_.freeze(lua) + std::hash<std::string>()(first_state_);
  constants_.freeze(lua);
  trust_what_is_never_written(lua);
}

void Program::run_code(lua_State* lua, const Edition* edition) {
  const int function = lua_gettop(lua) + 1;
  if (edition != nullptr) {
    sandbox_.compile(edition->code);
    // The table of parameters is known by its place among those that the source's own code makes.
    const std::size_t tables = sandbox_.loaded_tables().size();
    edition->prepare(lua);
    sandbox_.forget_loaded_tables_from(tables);
  } else if (sandbox_.is_metered()) {
    sandbox_.compile(source_.quick_code());
    lua_pushcfunction(lua, guarded<list_keys>);
  } else {
    sandbox_.compile(source_.code());
  }
  lua_call(lua, lua_gettop(lua) - function, 1);
}

// Guarding a name takes time in every call, and most need no guard.
void Program::trust_what_is_never_written(lua_State* lua) {
  constants_.trust([&](std::string_view name) {
    return (sandbox_.is_metered() && name == meter_name) || !source_.may_assign(name);
  });
  lua_pushglobaltable(lua);
  expose_entries(lua, [&](std::string_view name) { return !source_.may_assign(name); });
  for (const char* library : {"math", "table", "poker"}) {
    if (!source_.may_change(library)) {
      lua_getfield(lua, -1, library);
      expose_entries(lua, [](std::string_view /*name*/) { return true; });
      lua_pop(lua, 1);
    }
  }
  lua_pop(lua, 1);
}

void Program::read_parameter_table(lua_State* lua) {
  // The table is the script's own, so a script that keeps it in a local sees the same values.
  if (lua_getfield(lua, -1, "params") == LUA_TNIL) {
    lua_newtable(lua);
    lua_copy(lua, -1, -2);
    lua_setfield(lua, -3, "params");
  }
  facts_.parameters = read_parameters(lua);
  set_parameters(lua, source_.settings());
  write_state(lua, facts_.parameter_bytes);
  const std::vector<const void*>& tables = sandbox_.loaded_tables();
  facts_.parameter_table = static_cast<std::size_t>(std::ranges::find(tables, lua_topointer(lua, -1)) - tables.begin());
  parameters_ = luaL_ref(lua, LUA_REGISTRYINDEX);
}

void Program::read_state_and_function(lua_State* lua) {
  const ProgramForm& form = source_.form();
  if (lua_getfield(lua, -1, "state") == LUA_TNIL) {
    lua_pop(lua, 1);
    lua_newtable(lua);
  } else if (!lua_istable(lua, -1)) {
    throw InputError(fmt::format("'state' is {}; make it a table, such as {{ losses = 0 }}", describe(lua, -1)));
  }
  write_state(lua, first_state_);
  lua_pop(lua, 1);

  if (lua_getfield(lua, -1, form.function.c_str()) != LUA_TFUNCTION) {
    throw InputError(
        fmt::format("'{0}' is {1}; write {0} = function(game, state) ... end", form.function, describe(lua, -1)));
  }
  lua_Debug function;
  lua_pushvalue(lua, -1);
  lua_getinfo(lua, ">Su", &function);
  facts_.function_line = function.linedefined;
  const char* state_name = lua_getlocal(lua, nullptr, 2);
  facts_.state_name = state_name != nullptr ? state_name : "";
  const char* carry_name = lua_getlocal(lua, nullptr, 3);
  facts_.carry_name = carry_name != nullptr ? carry_name : "";
  for (int number = 1; sandbox_.is_metered() && number <= function.nups; ++number) {
    meter_ = lua_getupvalue(lua, -1, number) == meter_name ? number : meter_;
    lua_pop(lua, 1);
  }
  function_ = luaL_ref(lua, LUA_REGISTRYINDEX);
  if (std::string_view bytes = first_state_; state_name == nullptr && function.isvararg == 0) {
    read_state(lua, bytes);
    unseen_state_ = luaL_ref(lua, LUA_REGISTRYINDEX);
  }
}

void Program::call(const Call& call, bool by_line) {
  int changed_on = 0;
  const int function_line = facts_.function_line;
  int last_line = function_line;
  const auto note_change = [&](lua_State* lua) {
    last_line = sandbox_.line() > 0 ? sandbox_.line() : last_line;
    if (!constants_.changed_upvalue(lua)) {
      changed_on = 0;
    } else if (changed_on == 0) {
      changed_on = sandbox_.line();
    }
  };
  const auto work = [&](lua_State* lua) {
    if (game_ == LUA_NOREF) {
      call.push_game(lua);
      game_ = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    call.push_state(lua);
    const int state = lua_gettop(lua);
    state_ = source_.may_assign_state() ? lua_topointer(lua, state) : nullptr;
    state_lost_on_ = 0;
    state_lost_in_helper_on_ = 0;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, function_);
    if (meter_ != 0) {
      lua_pushinteger(lua, Sandbox::metered_steps);
      lua_setupvalue(lua, -2, meter_);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, game_);
    lua_pushvalue(lua, -3);
    if (call.push_carry) {
      call.push_carry(lua);
    }
    lua_call(lua, call.push_carry ? 3 : 2, LUA_MULTRET);
    result_count_ = lua_gettop(lua) - state;
    lua_settop(lua, state + 2);
    if (const std::optional<std::string> name = constants_.changed_upvalue(lua)) {
      sandbox_.blame(changed_on == 0 ? function_line : changed_on);
      throw InputError(fmt::format("the change to {} would outlast this call; keep it in 'state'", in_quotes(*name)));
    }
    // A fault in what was returned is on the line that returned it.
    sandbox_.blame(!by_line || (lua_isnil(lua, -1) && lua_isnil(lua, -2)) ? function_line : last_line);
    call.finish(lua);
  };
  if (!by_line && !source_.spells_out_nil() && !source_.may_assign_state()) {
    sandbox_.run(work);
    return;
  }
  Sandbox::Watch watch{.notes_returns = source_.spells_out_nil()};
  if (by_line) {
    watch.after_line = std::cref(note_change);
  }
  if (source_.may_assign_state()) {
    watch.before_step = [this](lua_State* lua) { watch_state(lua); };
  }
  sandbox_.run(work, &watch);
}

// The function itself is two levels from the bottom, until a tail call takes its place.
void Program::watch_state(lua_State* lua) {
  lua_Debug frame;
  const bool is_nested = lua_getstack(lua, 2, &frame) != 0;
  if (lua_getstack(lua, 0, &frame) == 0 || lua_getinfo(lua, "lt", &frame) == 0) {
    return;
  }
  if (is_nested || frame.istailcall != 0) {
    watch_helper(lua, frame);
    return;
  }
  last_helper_step_ = {};
  if (lua_getlocal(lua, &frame, 2) == nullptr) {
    return;
  }
  if (lua_topointer(lua, -1) == state_) {
    state_lost_on_ = 0;
  } else if (state_lost_on_ == 0) {
    state_lost_on_ = last_step_line_;
  }
  last_step_line_ = frame.currentline;
  lua_pop(lua, 1);
}

// The assignment shows as an argument that named the state one step ago, in the same call, and no longer does.
void Program::watch_helper(lua_State* lua, lua_Debug& frame) {
  const HelperStep last = std::exchange(last_helper_step_, {});
  if (!source_.may_assign_state_in_helper() || lua_getinfo(lua, "Su", &frame) == 0) {
    return;
  }
  for (int place = 1; place <= frame.nparams; ++place) {
    const char* name = lua_getlocal(lua, &frame, place);
    if (name == nullptr) {
      return;
    }
    const bool is_state = lua_topointer(lua, -1) == state_;
    lua_pop(lua, 1);
    if (is_state && name == facts_.state_name) {
      last_helper_step_ = {
          .frame = frame.i_ci, .function_line = frame.linedefined, .place = place, .line = frame.currentline};
    } else if (last.frame == frame.i_ci && last.function_line == frame.linedefined && last.place == place) {
      state_lost_in_helper_on_ = last.line;
    }
  }
}

void Program::check_kept_state() {
  if (const int line = std::max(state_lost_on_, state_lost_in_helper_on_); line > 0) {
    sandbox_.blame(line);
    throw InputError(fmt::format("what is assigned to '{0}' would be lost; change its entries instead, as in {0}.n = 0",
                                 facts_.state_name));
  }
}

void Program::check_returned_nothing() {
  if (result_count_ > 0 && !sandbox_.return_was_marked()) {
    sandbox_.blame(sandbox_.return_line());
    throw InputError(
        "this returns nil, as a table does for an entry that it lacks; give a pay, or add 'or nil' if the round is "
        "meant to go on");
  }
}

bool Program::is_as_loaded() {
  bool is_same = false;
  sandbox_.run([&](lua_State* lua) { is_same = !constants_.changed_upvalue(lua); });
  return is_same;
}

void give_members(lua_State* lua, lua_CFunction read_other, lua_CFunction write) {
  lua_newtable(lua);
  lua_pushcfunction(lua, read_other);
  lua_setfield(lua, -2, "__index");
  lua_setmetatable(lua, -2);
  lua_newtable(lua);
  lua_insert(lua, -2);
  lua_setfield(lua, -2, "__index");
  if (write != nullptr) {
    lua_pushcfunction(lua, write);
    lua_setfield(lua, -2, "__newindex");
  }
  lua_setmetatable(lua, -2);
}

void check_colon(lua_State* lua, std::string_view example) {
  if (lua_type(lua, 1) != LUA_TUSERDATA) {
    throw InputError(fmt::format("call the game's functions with a colon, as in {}", example));
  }
}

int refuse_game_write(lua_State* lua) {
  throw InputError(fmt::format("'game' cannot be changed; keep {} in 'state'", describe(lua, 2)));
}

std::string optional_text(lua_State* lua, const char* key) {
  const int type = lua_getfield(lua, -1, key);
  if (type != LUA_TNIL && type != LUA_TSTRING) {
    throw InputError(fmt::format("'{}' is {}; write it in quotes", key, describe(lua, -1)));
  }
  std::string text(type == LUA_TNIL ? "" : text_at(lua, -1));
  lua_pop(lua, 1);
  return text;
}

std::vector<std::string> optional_names(lua_State* lua, const char* key) {
  const std::string fix = fmt::format(R"(write '{}' as a list of names, such as {{ "one", "two" }})", key);
  std::vector<std::string> names;
  if (const int type = lua_getfield(lua, -1, key); type == LUA_TTABLE) {
    std::set<std::string_view> seen;
    for (const Key& place : sorted_keys(lua, -1)) {
      if (place != Key{.whole = std::ssize(names) + 1} || lua_rawgeti(lua, -1, place.whole) != LUA_TSTRING ||
          trimmed(text_at(lua, -1)).empty()) {
        throw InputError(fix);
      }
      if (!seen.insert(text_at(lua, -1)).second) {
        throw InputError(fmt::format("'{}' has {} twice; keep one", key, describe(lua, -1)));
      }
      names.emplace_back(text_at(lua, -1));
      lua_pop(lua, 1);
    }
  } else if (type != LUA_TNIL) {
    throw InputError(fix);
  }
  lua_pop(lua, 1);
  return names;
}

}  // namespace longrun::lua
