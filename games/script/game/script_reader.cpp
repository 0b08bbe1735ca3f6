#include <fmt/format.h>

#include <algorithm>

#include "engine/support/text.hpp"
#include "games/lua/keys.hpp"
#include "games/script/game/script_rules.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::script {
namespace {

constexpr std::size_t max_script_bets = 1000;

struct GameHeading {
  std::string name;
  std::string description;
  std::vector<std::string> bets;
  std::vector<std::string> rules;
  std::vector<GameSource::BetClaim> claims;
  bool suits_alike = false;
  std::optional<std::uint64_t> max_stake;
  std::string first_carry;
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

void read_game_heading(lua_State* lua, const std::string& label, GameHeading& heading) {
  heading = {.name = lua::optional_text(lua, "name"),
             .description = lua::optional_text(lua, "description"),
             .bets = lua::optional_names(lua, "bets"),
             .rules = lua::optional_names(lua, "rules")};
  if (const int type = lua_getfield(lua, -1, "suits_alike"); type != LUA_TNIL && type != LUA_TBOOLEAN) {
    throw InputError(fmt::format("'suits_alike' is {}; write true or false", lua::describe(lua, -1)));
  }
  heading.suits_alike = lua_toboolean(lua, -1) != 0;
  if (lua_getfield(lua, -2, "max_stake") != LUA_TNIL) {
    heading.max_stake = units_at(lua, -1);
    if (heading.max_stake < units_in_bet) {
      throw InputError("'max_stake' counts the first stake too, so give 1 or more");
    }
  }
  lua_pop(lua, 2);
  if (const int type = lua_getfield(lua, -1, "carry"); type == LUA_TTABLE) {
    write_carry(lua, heading.first_carry);
  } else if (type != LUA_TNIL) {
    throw InputError(fmt::format("'carry' is {}; make it a table, such as {{ meter = 0 }}", lua::describe(lua, -1)));
  }
  lua_pop(lua, 1);
  if (heading.bets.size() > max_script_bets) {
    throw InputError(fmt::format("a game has at most {} bets", with_commas(max_script_bets)));
  }
  if (lua_getfield(lua, -1, "claims") != LUA_TNIL) {
    read_script_claims(lua, "", label, heading);
  }
  lua_pop(lua, 1);
}

}  // namespace

std::unique_ptr<Ruleset> read(const GameFile& file) {
  const NamedText source = file.read_named_file(file.root.require("script", R"("game.lua")"));
  GameHeading heading;
  const auto script = read_script_file(source, file.root.find("params"), "game",
                                       {"bets", "claims", "rules", "suits_alike", "max_stake", "carry"},
                                       [&](lua_State* lua) { read_game_heading(lua, source.label, heading); });
  for (const std::string& name : script->source.parameter_names()) {
    if (const FileValue* stray = file.root.find(name); stray != nullptr && name != "name" && name != "game") {
      stray->fail(fmt::format("this is a parameter of the script; write params.{}", printable(name)));
    }
  }
  file.allow_only({"script", "params"});
  if (!heading.first_carry.empty()) {
    script->source.check_carry_argument();
    if (script->chooses) {
      throw InputError(printable(source.label) +
                       ": a game cannot have both 'carry' and game:choose, since its best play is not solved; make "
                       "the choice by a rule in the script");
    }
  }
  std::vector<ScriptBet> bets;
  for (const std::string& name : heading.bets.empty() ? std::vector<std::string>{""} : heading.bets) {
    bets.push_back({.file = script,
                    .name = name,
                    .suits_alike = heading.suits_alike,
                    .max_stake = heading.max_stake,
                    .first_carry = heading.first_carry});
  }
  std::string description = heading.description.empty() ? "" : printable(heading.description) + '\n';
  for (const std::string& line : heading.rules) {
    description += printable(line) + '\n';
  }
  std::unique_ptr<Ruleset> rules = make_ruleset(std::move(bets), description);
  rules->source.info.name = heading.name;
  rules->source.info.digest = script->digest;
  // The script's claims are about its own parameters.
  if (!script->source.has_changed_parameters()) {
    rules->source.claims = heading.claims;
  }
  return rules;
}

}  // namespace longrun::script
