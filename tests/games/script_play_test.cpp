// The quick way of playing a script, against the plain calls that define what it does.

#include <fmt/format.h>

#include "games/script/game/script_bet.hpp"
#include "longrun/engine/errors.hpp"
#include "tests/support/catch.hpp"

namespace longrun::script {
namespace {

ScriptBet bet_playing(const std::string& body) {
  const std::string text =
      "local fixed, outer = { 3, 0, 5 }, 0\nreturn { format = 1, play = function(game, state)\n" + body + "\nend }";
  return {.file = read_script_file({"g.lua", text}, nullptr, "game", {}, {})};
}

// Each gives a round's pay and name, or its fault.
template <class Play>
std::string told(BetPlayer& player, Play play) {
  try {
    play();
    return fmt::format("{}/{} {}", player.end().pay.numerator, player.end().pay.denominator, player.end().name);
  } catch (const InputError& error) {
    return error.what();
  }
}

std::string quick_round(BetPlayer& player, Draws& draws) {
  return told(player, [&] { player.play(draws); });
}

std::string plain_round(BetPlayer& player, Draws& draws) {
  return told(player, [&] {
    std::string state = player.interpreter().first_state();
    Path path;
    for (bool is_last = false; !is_last; is_last = player.interpreter().call(state, path)) {
      path.start(&draws);
    }
  });
}

}  // namespace

TEST_CASE("A play gives the rounds that plain calls give, on the same draws", "[script]") {
  const std::string step = GENERATE(
      as<std::string>(), "state.x = (state.x or 0) + game:draw(4) / 2",
      "state.t = state.t or {{}} state.t[1][1] = -0.0 * game:draw(2) state.x = state.x or state.t[1][1]",
      "if state.t then state.t[2] = game:draw(9) state.x = state.t[2] + fixed[2] end state.t = state.t or fixed",
      "state.t = state.t or {} state.t[game:draw(8)] = true state.x = #state.t",
      "for i = 1, 600 do state[i] = i end state.x = game:draw(600)",
      "state.t = {{{{{{{ game:draw(5) }}}}}}} state.x = state.t[1][1][1][1][1][1][1]",
      "local w = { 1, 1 } for i = 1, 3 do w[game:draw(w)] = 9 end state.x = w[1] * game:draw(fixed)",
      "state.x = (state.x or 0) + game:draw(fixed) if state.n == 2 and game:draw(9) == 1 then for i = 1, 1e5 do end "
      "end",
      "state.x = select('#', (function(...) return ... end)(table.unpack(fixed, game:draw(3))))",
      "for i = 1, 4 do if game:draw(2) == 1 then goto on end local y = i state.x = y ::on:: end",
      "local i = 0 repeat local y = game:draw(3) i = i + y until y == 1 do state.x = i end",
      "for i, v in ipairs(fixed) do if game:draw(3) == 1 then break end state.x, i = i * v, 9 end",
      "local t = { 1 } for i in ipairs(t) do t[i + 1] = game:draw(3) > 1 or nil state.x = i end",
      "for _, _ in ipairs({ false, 2, nil, 4 }, game:draw(2)) do state.x = (state.x or 0) + (_ or 7) end",
      "local t = { 5, a = 1, b = 2, [0.5] = 3 } for k, v in pairs(t) do t.b, t[k] = nil, 0 state.x = k .. v end",
      "for k in pairs(state) do for _, v in pairs(fixed) do if v == 0 then goto on end state.x = k .. v ::on:: end end",
      "for _ in pairs({}) do state.x = 1 end for _, f in ipairs((function() return { 4 } end)()) do state.x = f end",
      "local function ipairs(t) return next, t end for _, v in ipairs({ a = game:draw(5) }) do state.x = v end",
      "local quick__steps = game:draw(7) state.x = quick__steps");
  const std::string body = fmt::format(
      "state.n, state.log = (state.n or 0) + 1, (state.log or '') .. tostring(state.x)\n{}\n"
      "if state.n == 5 then return 1, state.log end",
      step);
  CAPTURE(body);
  // Quick code that did not load would only be slow, so the rounds would not show it.
  if (const ScriptBet bet = bet_playing(body); !bet.file->source.quick_code().empty()) {
    CHECK_NOTHROW(lua::Program(bet.file->source, {}, lua::Sandbox::Counting::by_meter));
  }
  BetPlayer quick(bet_playing(body));
  BetPlayer plain(bet_playing(body));
  StreamDraws for_quick{Stream({.seed = 1})};
  StreamDraws for_plain = for_quick;
  for (int round = 0; round < 30; ++round) {
    const std::string expected = plain_round(plain, for_plain);
    REQUIRE(expected.starts_with("1/1 "));
    REQUIRE(quick_round(quick, for_quick) == expected);
  }
}

TEST_CASE("A long play is taken up from the last state that it wrote out", "[script]") {
  const std::string body =
      "state.n, state.x = (state.n or 0) + 1, (state.x or 0) + game:draw(6)\n"
      "if state.n == 1500 then for i = 1, 1e5 do end end\nif state.n == 1600 then return state.x end";
  BetPlayer quick(bet_playing(body));
  BetPlayer plain(bet_playing(body));
  StreamDraws for_quick{Stream({.seed = 1})};
  StreamDraws for_plain = for_quick;
  for (int round = 0; round < 3; ++round) {
    CHECK(quick_round(quick, for_quick) == plain_round(plain, for_plain));
  }
}

TEST_CASE("A play meets every fault that plain calls meet, on its line", "[script]") {
  const std::string fault = GENERATE(
      as<std::string>(), "while true do end", "repeat until false", "::again:: goto again", "for i = 1, 1.1e6 do end",
      "local function f() return f() end f()", "-- a comment\rwhile true do end",
      "for i = 1, 1e5 do local a, b, c = i < 1, i < 2, i < 3 a, b, c = a == b, b == c, c == a end",
      "for i = 1, 6e4 do game:draw(fixed) local text = ('x'):rep(20) end", "outer = 1", "local y = 1. outer = 2",
      "outer, state.x = 1, 2", "function outer() end", "ipairs = 1", "_ENV.ipairs = 1", "math.pi = 3",
      "local m = math m.pi = 3", "function math.max() end", "table.sort, state.x = 1, 2", "fixed[1] = 1",
      "state.f = print", "state.x = 0 / 0", "state.a = {} state.b = { state.a }", "state.a = state", "state[{}] = 1",
      "state.g = game", "local t = { 1 } for i in ipairs(t) do t[i + 1] = 1 end", "for _ in pairs(game) do end",
      "for _ in ipairs(nil) do end", "for _ in pairs({ [{}] = 1 }) do end",
      "table.sort({ 1, 2 }, function() game:draw(0) end)", "state = {}", "return fixed[4]");
  CAPTURE(fault);
  const std::string body = fmt::format(
      "state.n = (state.n or 0) + game:draw(2)\nif state.n > 8 then return 0 elseif state.n > 4 then {} end", fault);
  BetPlayer quick(bet_playing(body));
  BetPlayer plain(bet_playing(body));
  StreamDraws for_quick{Stream({.seed = 1})};
  StreamDraws for_plain = for_quick;
  const std::string expected = plain_round(plain, for_plain);
  CHECK(expected.starts_with("g.lua:"));
  CHECK(quick_round(quick, for_quick) == expected);
}

TEST_CASE("A card that the script has changed is as new when it is next dealt", "[script]") {
  const std::string change =
      GENERATE(as<std::string>(), "", "card.rank = 0", "card['ra' .. 'nk'] = 0", "card.rank, state.x = 0, 0",
               "print(function() card.suit = 0 end, (function() card.rank = nil end)())", "function card:rank() end");
  CAPTURE(change);
  BetPlayer player(
      bet_playing(fmt::format("local sum = 0 for _, card in ipairs(game:deck(1):deal(52)) do sum = sum + card.rank * "
                              "card.suit {} end return sum",
                              change)));
  StreamDraws draws{Stream({.seed = 1})};
  for (int round = 0; round < 3; ++round) {
    CHECK(quick_round(player, draws) == "1040/1 ");
  }
  CHECK(player.bet().file->source.may_assign_entry({".rank"}) == !change.empty());
}

TEST_CASE("Only a script that may lose its state is watched at every step", "[script]") {
  CHECK_FALSE(bet_playing("state = state or {} state.n = 1").file->source.may_assign_state());
  CHECK(bet_playing("local n n, state = state or {}, {}").file->source.may_assign_state());
  CHECK(bet_playing("state = state or {} state = {}").file->source.may_assign_state());
}

TEST_CASE("The function that pairs gives keeps no place of its own", "[script]") {
  BetPlayer player(bet_playing(R"(
    local t = { 10, 20, 30, a = 1 }
    local step = pairs(t)
    local keys = { step(t, 3), step(t, nil), step(t, 2.0), (step(t, 1)) }
    t[2] = nil
    assert(step(t, "a") == nil and step(t, "b") == nil and pairs({})() == nil)
    return step(t, 1), table.concat(keys, " "))"));
  StreamDraws draws{Stream({.seed = 1})};
  CHECK(quick_round(player, draws) == "3/1 a 1 3 2");
}

}  // namespace longrun::script
