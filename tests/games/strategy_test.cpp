#include <fmt/format.h>

#include <set>
#include <sstream>

#include "games/lua/strategies.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/games/ruleset.hpp"
#include "tests/support/catch.hpp"

namespace longrun {
namespace {

std::shared_ptr<const BettingTable> strategy_table(const std::string& kind, const std::string& house = "") {
  return parse_game(fmt::format("format = 1\ngame = '{}'\n{}", kind, house), "house.toml")->table();
}

// A player who can always pay, at a table whose results the test chooses.
struct ScriptedPlayer {
  ScriptedPlayer(const Strategy& strategy, std::shared_ptr<const BettingTable> at, const std::string& bet = "",
                 Money unit = 1)
      : table(std::move(at)),
        decider(strategy.make_decider(*table, {.bet = bet.empty() ? BetId{0} : table->find_bet(bet),
                                               .unit = unit,
                                               .bankroll = bankroll,
                                               .goal = 2'000'000})),
        memory(decider->first_memory()) {}

  Decision decide() {
    Decision decision = decider->decide({layout, settled, last, bankroll, memory});
    for (const Order& order : decision.orders) {
      const OrderResult reply = table->carry_out(layout, order, max_money * 100);
      REQUIRE(reply.refusal.empty());
      bankroll -= reply.cost;
    }
    memory = decision.memory;
    return decision;
  }

  void resolve(std::size_t result) {
    last = result;
    settled = table->resolve(layout, result);
  }

  // The money on the table at the start and after each result. A throw is written "34".
  std::string play(const std::string& results) {
    decide();
    std::string amounts = std::to_string(layout.money());
    std::istringstream words(results);
    for (std::string word; words >> word;) {
      resolve(table->find_result(table->kind() == "craps" ? std::vector{word.substr(0, 1), word.substr(1)}
                                                          : std::vector{word}));
      decide();
      amounts += fmt::format(" {}", layout.money());
    }
    return amounts;
  }

  Money bankroll = 1'000'000;
  std::shared_ptr<const BettingTable> table;
  std::unique_ptr<Decider> decider;
  std::string memory;
  Layout layout;
  std::vector<Settlement> settled;
  std::optional<std::size_t> last;
};

// `before` is line 1 and `body` is line 3.
Strategy script_of(const std::string& body, const std::string& before = "") {
  return parse_strategy(
      fmt::format("{}\nreturn {{ format = 1, decide = function(game, state)\n{}\nend }}", before, body), "mine.lua");
}

ScriptedPlayer wheel_player(const std::string& body, const std::string& before = "") {
  static const auto wheel = strategy_table("roulette");
  return {script_of(body, before), wheel};
}

std::string memory_after(const std::string& body) { return wheel_player(body).decide().memory; }

TEST_CASE("progressions stake what their systems say") {
  // On red, 1 wins and 2 loses.
  const auto [name, house, spins, stakes] = GENERATE(table<std::string, std::string, std::string, std::string>({
      {"flat", "", "1 2 0", "5 5 5 5"},
      {"martingale", "", "2 2 00 1 2", "5 10 20 40 5 10"},
      {"martingale", "max_bet = 32", "2 2 2 2 1", "5 10 20 32 32 5"},
      {"martingale", "zeros = 1\neven_money = 'prison'", "2 0 1 2", "5 10 10 10 20"},
      {"capped-martingale", "", "2 2 2 2 2 1", "5 10 20 40 5 10 5"},
      {"paroli", "", "1 1 1 1 2", "5 10 20 5 10 5"},
      {"dalembert", "", "1 2 2 1 2", "5 5 10 15 10 15"},
      {"dalembert", "max_bet = 12", "2 2 2 2 1", "5 10 12 12 12 10"},
      {"fibonacci", "", "2 2 2 2 2 1 1 1", "5 5 10 15 25 40 15 5 5"},
      {"1-3-2-6", "", "1 1 1 1 1 2", "5 15 10 30 5 15 5"},
      {"labouchere", "", "2 1 1 1 1 1", "25 30 30 15 25 25 25"},
      {"labouchere", "max_bet = 25", "2 2 1 1 1", "25 25 25 25 25 25"},
      {"oscars-grind", "", "2 2 2 2 1 2 1 1 1", "5 5 5 5 5 10 10 15 5 5"},
      {"seven-reds", "", "2 1 2 2 2 0 2 2 2 2 2 1 2", "0 0 0 0 0 0 0 0 0 5 10 20 0 0"},
  }));
  CAPTURE(name, house);
  CHECK(ScriptedPlayer(load_strategy(name), strategy_table("roulette", house), "red", 5).play(spins) == stakes);
}

TEST_CASE("strategies follow the dice") {
  const auto [name, bet, rolls, stakes] = GENERATE(table<std::string, std::string, std::string, std::string>({
      {"martingale", "dont-pass", "34 66 22 22 11", "1 2 2 2 4 1"},
      {"martingale", "come", "22 33 34 22 56", "0 1 1 0 2 1"},
      {"martingale", "place:6", "22 34 22 33", "1 1 2 2 1"},
      {"seven-reds", "pass", "11 11 11 11 11 11 22 56 34 11 34", "0 0 0 0 0 0 0 0 0 1 2 0"},
      {"pass-odds", "pass", "22 22 33 11 34", "1 4 1 6 6 1"},
      {"dont-pass-odds", "pass", "66 22 34", "1 1 7 1"},
      {"three-point-molly", "pass", "22 23 33 44 23 22 34", "1 5 10 15 15 11 11 1"},
      {"iron-cross", "pass", "34 22 11 33 22 23 34", "0 0 22 22 22 17 22 0"},
      {"place-6-8", "pass", "22 33 44 33 33 34", "0 12 18 24 18 24 0"},
  }));
  CAPTURE(name, bet);
  CHECK(ScriptedPlayer(load_strategy(name), strategy_table("craps"), bet).play(rolls) == stakes);
}

TEST_CASE("a table's limit bounds the states of a progression") {
  const auto [name, states] = GENERATE(table<std::string, std::size_t>(
      {{"flat", 1}, {"martingale", 5}, {"dalembert", 10}, {"fibonacci", 7}, {"seven-reds", 12}}));
  ScriptedPlayer player(load_strategy(name), strategy_table("roulette", "max_bet = 10"));
  std::set<std::string> seen;
  for (int spin = 0; spin < 50; ++spin) {
    seen.insert(player.decide().memory);
    player.resolve(player.table->find_result({"2"}));
  }
  CAPTURE(name);
  CHECK(seen.size() == states);
}

TEST_CASE("every built-in strategy plays every bet without a refusal") {
  const auto [kind, house] = GENERATE(table<std::string, std::string>(
      {{"craps", "max_bet = 100"}, {"roulette", "zeros = 1\neven_money = 'prison'\nmax_bet = 500"}}));
  const auto at = strategy_table(kind, house);
  std::uint64_t random = 1;
  for (const StrategySummary& summary : built_in_strategy_summaries()) {
    const Strategy strategy = load_strategy(summary.name);
    CHECK(strategy.name == summary.name);
    if (!summary.game.empty() && summary.game != kind) {
      CHECK_THROWS_WITH(ScriptedPlayer(strategy, at),
                        ContainsSubstring("is a strategy for craps, and this game is roulette"));
      continue;
    }
    std::set<std::string> families;
    for (const std::string& bet : at->bet_names()) {
      if (families.insert(bet.substr(0, bet.find(':'))).second) {
        CAPTURE(summary.name, bet);
        // Every called bet can be made of 180.
        ScriptedPlayer player(strategy, at, bet, kind == "craps" ? 5 : 180);
        for (int round = 0; round < 40; ++round) {
          player.decide();
          random = random * 6364136223846793005U + 1;
          player.resolve((random >> 33U) % at->results().size());
        }
      }
    }
  }
}

TEST_CASE("a script sees its terms, its own bets and what was settled") {
  ScriptedPlayer player(script_of(R"(
    assert(game.unit == 5 and game.main_bet == "field" and game.goal == 2000000 and game.starting_bankroll == 1000000)
    assert(game.chip == 1 and game.min_bet == 2 and game.max_bet == 50)
    if not game.last then
      assert(game.point == nil and game.total == nil and game:room("come") == 0 and game:result("pass") == nil)
      assert(game:bet("pass", 10) == 10 and game:bet("field", math.huge) == 50 and game:bet("field", 5) == 0)
      game:bet("place:4", 10)
      game:on("place:4")
      game:bet("place:5", 10)
      game:take("place:5")
      assert(game:amount("field") == 50 and game.on_table == 70 and game.bankroll == 1000000 - 70)
    else
      assert(game.last == "1 3" and game.total == 4 and game.point == 4)
      assert(game:result("place:4") == "win" and game:profit("place:4") == 18 and game:profit("field") == 50)
      assert(game:bet("pass-odds", math.huge) == 30)
      game:off("place:4")
      game:quit()
    end)"),
                        strategy_table("craps", "min_bet = 2\nmax_bet = 50"), "field", 5);
  CHECK_FALSE(player.decide().quits);
  player.resolve(player.table->find_result({"3", "1"}));
  const Decision decision = player.decide();
  CHECK(decision.quits);
  CHECK(decision.orders.back().action == Order::Action::off);
}

TEST_CASE("a decision says what it looked at") {
  ScriptedPlayer player = wheel_player(R"(state.n = (state.n or 0) + 1
    game:result("red")
    if state.n == 1 then return game.bankroll elseif state.n == 2 then return game.last end
    if state.n > 3 then game:watch("red") end)");
  for (const auto& looks : {std::pair{true, false}, {false, true}, {false, false}, {false, false}, {false, true}}) {
    const Decision decision = player.decide();
    CHECK(std::pair(decision.read_bankroll, decision.read_last_result) == looks);
    player.resolve(1);
  }
}

TEST_CASE("equal states give equal memories") {
  CHECK(memory_after("state.a = 2; state.b = {1, 0}") ==
        memory_after("state.b = {[2] = -0.0, 1.0}; state.c = nil; state.a = 4 / 2"));
  std::set<std::string> memories;
  for (const std::string value :
       {"nil", "0", "1", "-1", "0.5", "'1'", "''", "true", "false", "{}", "{1}", "{{}}", "1/0", "math.mininteger"}) {
    ScriptedPlayer player = wheel_player(fmt::format(
        "if state.set then assert(type(state.x) == 'table' or state.x == {0}) end state.set, state.x = true, {0}",
        value));
    const std::string memory = player.decide().memory;
    CHECK(player.decide().memory == memory);
    CHECK(memories.insert(memory).second);
  }
}

TEST_CASE("constants can be read, and the library is repeatable") {
  const std::string body = GENERATE(
      "assert(#list == 3 and table.concat(list) == '312' and select('#', table.unpack(list)) == 3)",
      "local s = '' for k, v in pairs(map) do s = s .. k .. v end assert(s == '2w10xaybz')",
      "assert(next(map) == 2 and next(map, 10) == 'a' and next(map, 'b') == nil and next({}) == nil)",
      "local t = {a = 1, b = 2, c = 3} for k in pairs(t) do assert(k ~= 'b') t.b, t[k] = nil end assert(not next(t))",
      "local t = table.move(list, 1, 3, 1, {}) table.sort(t) assert(table.concat(t) == '123')",
      "local t = {} for i = 1, 500 do t[i] = i end table.sort(t, function(a, b) return a % 2 < b % 2 end) "
      "for i = 1, 250 do assert(t[i] == 2 * i) end",
      "local t = {1, 2, 3, 4, 5} table.sort(t, function() return true end) assert(#t == 5)",
      "assert(('%d%%p %s'):format(1, 'a') == '1%p a' and #('x'):rep(1000) == 1000 and twice(2) == 4)",
      "local n = 0 local function add() n = n + 1 end add() assert(n == 1)", "state.kept = list",
      "local t = {} for i = 1, 200000 do t[i] = i end");
  CAPTURE(body);
  ScriptedPlayer player = wheel_player(
      body,
      "local list, map = {3, 1, 2}, {b = 'z', [10] = 'x', a = 'y', [2] = 'w'} function twice(n) return 2 * n end");
  for (int call = 0; call < 5; ++call) {
    CHECK_NOTHROW(player.decide());
  }
}

TEST_CASE("a fault in a call names its line") {
  const auto [body, message] = GENERATE(table<std::string, std::string>({
      {"total = 1", "3: the global 'total'"},
      {"known = 2", "3: the global 'known'"},
      {"count = count + 1\nlocal after = 1", "3: the change to 'count'"},
      {"count = math.max(1, 2)\nlocal after = 1", "3: the change to 'count'"},
      {"count = 0.0", "3: the change to 'count'"},
      {"count = state", "3: the change to 'count'"},
      {"count = game", "3: the change to 'count'"},
      {"_ENV = {}", "3: the change to '_ENV'"},
      {"tick()", "1: the change to 'hidden'"},
      {"box.inner[1] = 2", "3: entry 1 of a table made while"},
      {"table.insert(box.inner, 2)", "3: entry 2 of a table made while"},
      {"table.sort(box.inner)", "3: entry 1 of a table made while"},
      {"math.pi = 3", "3: entry 'pi'"},
      {"string.kept = state", "3: entry 'kept'"},
      {"game.unit = 2", "3: 'game' cannot be changed"},
      {"tostring({})", "3: a table has no text"},
      {"('%s'):format(tick)", "3: a function has no text"},
      {"('%-8p'):format('a')", "3: '%p' gives an address"},
      {"pairs({[{}] = 1})", "3: a table's keys"},
      {"math.random()", "3: 'math.random' is not defined"},
      {"('a'):find('a')", "3: 'string.find' is not defined"},
      {"string.dump(tick)", "3: 'string.dump' is not defined"},
      {"while true do end", "3: the script takes more than 1,000,000 steps"},
      {"(''):rep(1e15)", "3: the script takes more than 1,000,000 steps"},
      {"table.move({}, 1, 1e15, 2)", "3: the script takes more than 1,000,000 steps"},
      {"local t = {} for i = 1, 5000 do table.insert(t, 1, i) end", "3: the script takes more than 1,000,000 steps"},
      {"local function f(...) while true do end end f(table.unpack({}, 1, 5000))", "3: a function has more than 1,000"},
      {"local s = 'x' while true do s = s .. s end", "3: a string is longer"},
      {"local s = ('x'):rep(900) for i = 1, 1e5 do local t = s .. i end", "3: the script takes more than 16 MiB"},
      {"local function f() return 1 + f() end f()", "3: the script takes more than 16 MiB"},
      {"state.f = tick", "2: state.f is a function"},
      {"state.a = {0/0}", "2: state.a[1] is not a number"},
      {"state.me = state", "2: state.me is a table that 'state' holds twice"},
      {"state.a = {} state.b = state.a", "2: state.b is a table that 'state' holds twice"},
      {"for i = 1, 20 do state.a = {state.a} end", "is nested more than 20 deep"},
      {"for i = 1, 10001 do state[i] = i end", "2: 'state' holds more than 10,000 entries"},
      {"return {stake = 1}", "3: 'decide' returns a table"},
      {"game.bet('red', 1)", "3: call the game's functions with a colon"},
      {"game:bet('rde', 1)", "3: unknown bet 'rde'"},
      {"game:bet('red', 1.5)", "3: the stake is 1.5"},
      {"game:bet('red', -1)", "3: the stake is -1"},
      {"game:bet('red')", "3: the stake is nil"},
      {"game:off('red', 1)", "3: this function takes only"},
      {"game:points('red')", "3: red does not travel"},
      {"game:bet('red', 1) game:off('red')", "3: the house refuses"},
      {"while true do game:bet('red', 1) end", "3: more than 1,000 orders"},
      {"return game.bankrol", "3: unknown field 'bankrol'; did you mean 'bankroll'?"},
      {"return game.total", "3: game.total is the total of the dice"},
      {"return state.missing + 1", "3: attempt to perform arithmetic"},
      {"error({})", "3: the script raised an error with no text"},
      {"error('stop', 0)", "3: stop"},
  }));
  CAPTURE(body);
  ScriptedPlayer player = wheel_player(
      body,
      "known = 1 local count, box = 0, {inner = {1}} do local hidden = 0 function tick() hidden = hidden + 1 end end");
  for (int call = 0; call < 2; ++call) {
    CHECK_THROWS_WITH(player.decide(), Catch::Matchers::StartsWith("mine.lua:") && ContainsSubstring(message));
  }
}

TEST_CASE("a new table in state is refused, unless the strategy quits") {
  CHECK_THROWS_WITH(memory_after("\nstate = { losses = 0 }"),
                    ContainsSubstring("mine.lua:4: what is assigned to 'state'"));
  CHECK(wheel_player("state = {} game:quit()").decide().quits);
}

TEST_CASE("a strategy's parameters are set while its file loads") {
  const std::string text =
      "local p = { n = 1 } local stake = 2 * p.n\n"
      "return { format = 1, params = p, decide = function(game) game:bet('red', stake) end }";
  CHECK(ScriptedPlayer(parse_strategy(text, "mine.lua", {{"n", "4"}}), strategy_table("roulette")).play("") == "8");
}

TEST_CASE("print shows values and tables, within the limit of steps") {
  CHECK(wheel_player("print('at', 1.5, nil, {3, 4, a = {b = 'x'}}) print()", "print('loading')").decide().printed ==
        std::vector<std::string>{"at 1.5 nil {3, 4, a = {b = 'x'}}", ""});
  CHECK_THROWS_WITH(wheel_player("local t = {} for i = 1, 50 do t[i] = t end print(t)").decide(),
                    ContainsSubstring("mine.lua:3:") && ContainsSubstring("steps"));
}

TEST_CASE("a script takes down part of a bet") {
  ScriptedPlayer player(script_of("if not game.last then game:bet('place:6', 30) else game:take('place:6', 12) end"),
                        strategy_table("craps"));
  CHECK(player.play("22 23 23") == "30 18 6 0");
}

TEST_CASE("a script has no way out") {
  for (const std::string name :
       {"io", "os", "debug", "package", "require", "load", "loadfile", "dofile", "pcall", "xpcall", "coroutine",
        "collectgarbage", "setmetatable", "getmetatable", "rawset", "_G"}) {
    CHECK_THROWS_WITH(script_of("", "local x = " + name),
                      ContainsSubstring("mine.lua:1: '" + name + "' is not defined"));
  }
  CHECK_THROWS_WITH(
      wheel_player("('').count()", "local n = 0 function string.count() n = n + 1 end string = nil").decide(),
      ContainsSubstring("mine.lua:1: the change to 'n'"));
  const Strategy own_table =
      parse_strategy("local s = {format = 1, state = {}}\nfunction s.decide() s.state.n = 1 end return s", "mine.lua");
  CHECK_THROWS_WITH(ScriptedPlayer(own_table, strategy_table("craps")).decide(),
                    ContainsSubstring("mine.lua:2: entry 'n'"));
  CHECK_THROWS_WITH(ScriptedPlayer(script_of("game:bet('come', 1)"), strategy_table("craps")).decide(),
                    ContainsSubstring("game:room(\"come\")"));
}

TEST_CASE("a bad strategy file is refused") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"", "a strategy must end with"},
      {"\nreturn { format = = 1 }", "mine.lua:2: unexpected symbol"},
      {"\nreturn { decide = type }", "mine.lua:2: the returned table has no 'format'"},
      {"return { format = 2, novelty = 1 }", "'format' is 2"},
      {"return { format = 1 }", "'decide' is nil"},
      {"return { format = 1, decied = type }", "did you mean 'decide'?"},
      {"return { format = 1, state = 0 }", "'state' is 0"},
      {"return { format = 1, name = 0 }", "'name' is 0"},
      {"return { format = 1, game = 'poker' }", "unknown game 'poker'"},
      {"\nwhile true do end", "mine.lua:2: the script takes more than"},
      {"return " + std::string(5000, '{'), "mine.lua"},
      {"\x1bLuaT", "is compiled Lua"},
  }));
  CHECK_THROWS_WITH(parse_strategy(text, "mine.lua"), ContainsSubstring(message));
}

TEST_CASE("a strategy is the same however its file was saved") {
  const std::string text = "return { format = 1, name = 'Mine',\ndecide = type }";
  std::string wide = "\xff\xfe";
  for (const char letter : text) {
    wide += {letter, '\0'};
  }
  const std::string digest = parse_strategy(text, "a.lua").digest;
  for (const std::string& saved :
       {wide, "\xef\xbb\xbf" + text, std::string("return { format = 1, name = 'Mine',\r\ndecide = type }\r\n")}) {
    const Strategy strategy = parse_strategy(saved, "b.lua");
    CHECK(strategy.digest == digest);
    CHECK(strategy.name == "Mine");
  }
  CHECK(load_strategy("flat").digest != digest);
  CHECK_THROWS_WITH(load_strategy("martingal"), ContainsSubstring("did you mean 'martingale'?"));
}

}  // namespace
}  // namespace longrun
