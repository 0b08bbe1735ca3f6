#include "games/lua/program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/support/text.hpp"
#include "games/lua/keys.hpp"
#include "games/lua/library.hpp"
#include "games/lua/memory.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::lua {
namespace {

constexpr lua_Integer program_format = 1;
constexpr std::size_t max_source_bytes = std::size_t{1} << 20U;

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
    if (std::ranges::find(known, key.text) == known.end()) {
      throw InputError(unknown_name("key", key.text, known));
    }
  }
}

}  // namespace

NamedText source_of(NamedText file) {
  if (file.text.size() > max_source_bytes) {
    throw InputError(
        fmt::format("{} is over the limit of {} bytes", printable(file.label), with_commas(max_source_bytes)));
  }
  file.text.erase(file.text.find_last_not_of('\n') + 1);
  return file;
}

Program::Program(const NamedText& source, const ProgramForm& form, const Work& read_heading) : sandbox_(source.label) {
  sandbox_.run(
      [&](lua_State* lua) {
        open_library(lua);
        // A script can reach the string library through any string, even if it drops the global.
        lua_newtable(lua);
        lua_pushglobaltable(lua);
        lua_getfield(lua, -1, "string");
        lua_rawseti(lua, -3, 1);
        lua_rawseti(lua, -2, 2);
        sandbox_.compile(source.text.starts_with("#!") ? "--" + source.text : source.text);
        lua_call(lua, 0, 1);
        check_program_table(lua, form);
        read_heading(lua);
        read_state_and_function(lua, form);
        lua_rawseti(lua, -2, 3);
        constants_.freeze(lua);
      },
      [](lua_State*) {});
  place_ = fmt::format("{}:{}", printable(source.label), function_line_);
}

void Program::read_state_and_function(lua_State* lua, const ProgramForm& form) {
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
  lua_getinfo(lua, ">S", &function);
  function_line_ = function.linedefined;
  function_ = luaL_ref(lua, LUA_REGISTRYINDEX);
}

void Program::call(const Call& call, bool traced) {
  int changed_on = 0;
  int last_line = function_line_;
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
    lua_rawgeti(lua, LUA_REGISTRYINDEX, function_);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, game_);
    lua_pushvalue(lua, -3);
    lua_call(lua, 2, 2);
    if (const std::optional<std::string> name = constants_.changed_upvalue(lua)) {
      sandbox_.blame(changed_on == 0 ? function_line_ : changed_on);
      throw InputError(fmt::format("the change to {} would outlast this call; keep it in 'state'", in_quotes(*name)));
    }
    // A fault in what was returned is on the line that returned it.
    sandbox_.blame(lua_isnil(lua, -1) && lua_isnil(lua, -2) ? function_line_ : last_line);
    call.finish(lua);
  };
  if (traced) {
    sandbox_.run(std::cref(work), note_change);
  } else {
    sandbox_.run(std::cref(work));
  }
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
