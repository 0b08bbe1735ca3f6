#include "games/script/game/reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/support/text.hpp"
#include "games/lua/keys.hpp"
#include "games/lua/memory.hpp"
#include "games/script/game/script_rules.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::script {
namespace {

constexpr std::size_t max_script_bets = 1000;

struct GameHeading {
  std::string name;
  std::string description;
  std::vector<std::string> bets;
  std::string params;
  std::vector<GameSource::BetClaim> claims;
};

// The table is on top of the stack. That of the default bet may hold one for each other bet.
void read_script_claims(lua_State* lua, const std::string& bet, const std::string& label, GameHeading& heading) {
  const std::string fix = R"(write claims in quotes, as in claims = { rtp = "8/9", tie = { house_edge = "14.36%" } })";
  if (!lua_istable(lua, -1)) {
    throw InputError(fix);
  }
  for (const lua::Key& key : lua::sorted_keys(lua, -1)) {
    const std::string name(key.text);
    key.push(lua);
    const int type = key.kind == lua::Key::Kind::text ? lua_rawget(lua, -2) : LUA_TNIL;
    if (type == LUA_TSTRING) {
      heading.claims.push_back(
          {.bet = bet,
           .claim = {.metric = name,
                     .value = std::string(lua::text_at(lua, -1)),
                     .origin = fmt::format("{}: claims.{}{}{}", label, bet, bet.empty() ? "" : ".", name)}});
    } else if (type != LUA_TTABLE || !bet.empty() || heading.bets.empty()) {
      throw InputError(fix);
    } else if (std::ranges::find(heading.bets, name) == heading.bets.end()) {
      throw InputError("in 'claims', " + unknown_name("bet", name, heading.bets));
    } else {
      read_script_claims(lua, name, label, heading);
    }
    lua_pop(lua, 1);
  }
}

void push_file_value(lua_State* lua, const FileValue& value) {
  luaL_checkstack(lua, 3, nullptr);
  switch (value.kind()) {
    case FileValue::Kind::whole:
      lua_pushinteger(lua, value.whole(INT64_MIN, INT64_MAX));
      break;
    case FileValue::Kind::decimal:
      lua_pushnumber(lua, value.decimal());
      break;
    case FileValue::Kind::truth:
      lua_pushboolean(lua, static_cast<int>(value.truth()));
      break;
    case FileValue::Kind::list:
      lua_newtable(lua);
      for (lua_Integer place = 0; const FileValue& item : value.list(0, SIZE_MAX)) {
        push_file_value(lua, item);
        lua_rawseti(lua, -2, ++place);
      }
      break;
    case FileValue::Kind::table:
      lua_newtable(lua);
      for (const FileValue& entry : value.entries()) {
        lua::push_text(lua, entry.key());
        push_file_value(lua, entry);
        lua_rawset(lua, -3);
      }
      break;
    case FileValue::Kind::text:
    case FileValue::Kind::other:
      lua::push_text(lua, value.text());
      break;
  }
}

// The script's own table is left alone, so a copy takes the file's values.
std::string read_params(lua_State* lua, const FileValue* given) {
  if (lua_getfield(lua, -1, "params") == LUA_TNIL) {
    lua_newtable(lua);
    lua_replace(lua, -2);
  } else if (!lua_istable(lua, -1)) {
    throw InputError(fmt::format("'params' is {}; make it a table, such as {{ decks = 8 }}", lua::describe(lua, -1)));
  }
  std::string defaults;
  lua::write_state(lua, defaults);
  std::string_view bytes = defaults;
  lua::read_state(lua, bytes);
  std::vector<std::string> names;
  for (const lua::Key& key : lua::sorted_keys(lua, -1)) {
    names.emplace_back(key.text);
  }
  for (const FileValue& entry : given != nullptr ? std::span(given->entries()) : std::span<const FileValue>()) {
    if (std::ranges::find(names, entry.key()) == names.end()) {
      entry.fail(names.empty() ? "the script has no 'params'" : unknown_name("parameter", entry.key(), names));
    }
    const int type = lua_getfield(lua, -1, entry.key().c_str());
    push_file_value(lua, entry);
    if (lua_type(lua, -1) != type) {
      entry.fail(fmt::format("the script's own value is {}; give one of the same kind", lua::describe(lua, -2)));
    }
    lua_setfield(lua, -3, entry.key().c_str());
    lua_pop(lua, 1);
  }
  std::string params;
  lua::write_state(lua, params);
  lua_pop(lua, 2);
  return params;
}

GameHeading read_game_heading(const ScriptFile& script, const FileValue* params) {
  GameHeading heading;
  const lua::Program program(script.source, script.form, [&](lua_State* lua) {
    heading = {.name = lua::optional_text(lua, "name"),
               .description = lua::optional_text(lua, "description"),
               .bets = lua::optional_names(lua, "bets"),
               .params = read_params(lua, params)};
    if (heading.bets.size() > max_script_bets) {
      throw InputError(fmt::format("a game has at most {} bets", with_commas(max_script_bets)));
    }
    if (lua_getfield(lua, -1, "claims") != LUA_TNIL) {
      read_script_claims(lua, "", script.source.label, heading);
    }
    lua_pop(lua, 1);
  });
  return heading;
}

}  // namespace

std::unique_ptr<Ruleset> read(const GameFile& file) {
  file.allow_only({"script", "params"});
  const auto script = std::make_shared<const ScriptFile>(ScriptFile{
      .source = lua::source_of(file.read_named_file(file.root.require("script", R"("game.lua")"))),
      .form = {.noun = "game", .function = "play", .other_keys = {"name", "description", "bets", "params", "claims"}}});
  const GameHeading heading = read_game_heading(*script, file.root.find("params"));
  std::vector<ScriptBet> bets;
  for (const std::string& name : heading.bets.empty() ? std::vector<std::string>{""} : heading.bets) {
    bets.push_back({.file = script, .name = name, .params = heading.params});
  }
  std::unique_ptr<Ruleset> rules = make_ruleset(std::move(bets), heading.description);
  rules->source.info.name = heading.name;
  rules->source.info.digest = digest_of(fmt::format("script {}\n{}", digest_of(heading.params), script->source.text));
  // The script's claims are about its own parameters.
  if (heading.params == read_game_heading(*script, nullptr).params) {
    rules->source.claims = heading.claims;
  }
  return rules;
}

}  // namespace longrun::script
