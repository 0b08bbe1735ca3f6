// Scripted games: the recorded paths against the script itself, and the solver against known answers.

#include <fmt/format.h>

#include "games/script/game/script_game.hpp"
#include "games/script/recorder.hpp"
#include "longrun/games/definition.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/experiments.hpp"

namespace longrun::script {
namespace {

std::string game_with_body(const std::string& body) {
  return "return {\nformat = 1,\nplay = function(game, state)\n" + body + "\nend }";
}

std::shared_ptr<const Ruleset> rules_with_body(const std::string& body) {
  GameDefinition game;
  return game.set("game", "script").set("script", "g.lua").set_file("g.lua", game_with_body(body)).rules();
}

Fraction return_of_body(const std::string& body) {
  const std::optional<Exact> mean = rules_with_body(body)->experiment().model.measures.front().mean;
  REQUIRE((mean && mean->fraction));
  return mean.value_or(Exact()).fraction.value_or(0);
}

// A chain of a few states, with draws of every width, weights of 0, and calls that draw nothing.
std::string random_body(std::uint64_t seed) {
  StreamDraws chance{Stream({.seed = seed})};
  const auto draw = [&]() -> std::string {
    constexpr std::array forms{"game:draw(1)",           "game:draw(6)",       "game:draw(256)",
                               "game:draw{0, 4, 0}",     "game:draw{3, 0, 5}", "game:draw{200, 1, 99}",
                               "game:draw{70000, 50001}"};
    return forms.at(chance.below(seed % 2 == 0 ? 5 : 7));
  };
  std::string body = "local at = state.at or 0";
  for (int state = 0; state < 4; ++state) {
    const std::string first = draw();
    const std::string second = draw();
    body += fmt::format("\nif at == {} then local a = {} if a % 2 == 1 and a < 5 then a = a + {} end", state, first,
                        second);
    body += fmt::format(" if a % 3 == 0 then return a % 7 / 4, 'n' .. a % 2 end state.at = a > 5 and 0 or at + 1 end");
  }
  return body + "\nif at == 4 then return '7/3' end";
}

}  // namespace

TEST_CASE("Recorded paths give the script's own rounds, on the same draws", "[script]") {
  const std::uint64_t seed = GENERATE(range<std::uint64_t>(0, 24));
  const std::string body = random_body(seed);
  CAPTURE(body);
  const std::shared_ptr<const Ruleset> rules = rules_with_body(body);
  const Experiment experiment = rules->experiment();
  REQUIRE(dynamic_cast<const RecordedGame*>(experiment.game.get()) != nullptr);
  check_kernel_against_rules(*experiment.game, {1, 300, 5000});

  BetPlayer player({.file = read_script_file({"g.lua", game_with_body(body)}, nullptr, "game", {}, {})});
  StreamDraws for_script{Stream({.seed = seed})};
  StreamDraws for_graph{Stream({.seed = seed})};
  int differences = 0;
  for (int round = 0; round < 300; ++round) {
    const Outcome& outcome = experiment.model.outcomes.at(experiment.game->play(for_graph).outcome);
    differences += outcome.pay == player.play(for_script).pay.fraction() ? 0 : 1;
  }
  CHECK(differences == 0);
  CHECK(simulate(experiment, {.rounds = 100'000, .seed = seed, .threads = 1}, {.alpha = 1e-6}).verdict !=
        Verdict::fail);
}

TEST_CASE("A script's return is exact", "[script]") {
  CHECK(return_of_body("return 0.1 + 0.2") == ratio(3, 10));
  CHECK(return_of_body("return game:draw{1, 0, 2} == 3 and '7/6' or 0") == ratio(7, 9));
  CHECK(return_of_body("local d = game:draw(6) if d <= 2 then return d end") == ratio(3, 2));
  // The gambler's ruin: from 3, with chances of 2 to 1 against, 10 is reached (2^3 - 1) / (2^10 - 1) of the time.
  CHECK(return_of_body("state.n = (state.n or 3) + (game:draw(3) == 1 and 1 or -1)\n"
                       "if state.n % 10 == 0 then return state.n / 10 end") == ratio(7, 1023));
  CHECK(return_of_body("state.n = (state.n or 0) + 1 if state.n == 20000 then return 5 end") == 5);
}

TEST_CASE("A nil that is spelled out, and an assignment to state that loses nothing, are no faults", "[script]") {
  CHECK(return_of_body("if game:draw(2) == 1 then return nil end\nreturn 2") == 2);
  CHECK(return_of_body("return ({1, 2})[game:draw(3)] or nil") == ratio(3, 2));
  CHECK(return_of_body("local pay = ({1, 2})[game:draw(3)] return (pay\nor nil), pay and 'won';") == ratio(3, 2));
  CHECK(return_of_body("return (function(...) if ... then return 2 else return nil end end)(game:draw(2) == 1)") == 2);
  CHECK(return_of_body(
            "local function again()\nreturn nil end\nif game:draw(2) == 1 then return again() end return 2") == 2);
  CHECK(return_of_body("state = state or {} if state.n then state = {} return 3 end state.n = 1") == 3);
}

TEST_CASE("A script that is far too large is dismissed long before the limit", "[script]") {
  const auto [body, is_listed] = GENERATE(table<std::string, bool>(
      {{"for i = 1, 6 do game:draw(10) end return 0", false},
       {"local a, b = game:draw(20), game:draw(20) if b == 1 then return 0 end state.n = (state.n or 0) + a", false},
       {"local a = game:draw(60) if a == 1 then return 0 end state.n = ((state.n or 0) + a) % 1000", true}}));
  BetPlayer player({.file = read_script_file({"g.lua", game_with_body(body)}, nullptr, "game", {}, {})});
  int listed = 0;
  const auto count = [&](bool /*is_last*/, std::string& /*obstacle*/) {
    ++listed;
    return std::optional<std::uint32_t>(0);
  };
  // The last has 60 paths from each of 1,001 states, and is given just enough.
  const Recording recording = record_paths(player.interpreter(), count, {.max_paths = is_listed ? 60'060U : 400'000U});
  CHECK(recording.graph.has_value() == is_listed);
  CHECK(listed == (is_listed ? 60'060 : 50'000));
}

TEST_CASE("States are equal whatever the order in which they were built", "[script]") {
  const Experiment experiment = rules_with_body(
                                    "state[game:draw(8)] = true local n = 0 for _ in pairs(state) do n = n + 1 end\n"
                                    "if n == 8 then return 1 end")
                                    ->experiment();
  CHECK(dynamic_cast<const RecordedGame&>(*experiment.game).graph().roots.size() == 255);
}

TEST_CASE("A game that is too large is simulated, and says why", "[script]") {
  const auto [body, reason, mean] = GENERATE(table<std::string, std::string, double>(
      {{"local n = 0 for i = 1, 20 do n = n + game:draw(10) end return n / 100", "more paths of draws", 1.1},
       {"local n = 1 while game:draw(2) == 1 do n = n + 1 end return n", "more than 200 draws", 2},
       {"return game:draw(20000) / 10000", "more than 10,000 outcomes", 1.00005}}));
  const Report report = simulate(rules_with_body(body)->experiment(), {.rounds = 4000, .seed = 3, .threads = 2});
  CHECK_THAT(report.notes.front(), Catch::Matchers::Matches(".*not solved.*" + reason + ".*"));
  const Metric& rtp = metric_named(report, "rtp");
  CHECK_FALSE(rtp.exact);
  CHECK(rtp.interval.value_or(Interval()).low < mean);
  CHECK(rtp.interval.value_or(Interval()).high > mean);
}

TEST_CASE("A script's faults are named with their lines, however rare", "[script]") {
  const auto [body, message] = GENERATE(table<std::string, std::string>(
      {{"if game:draw(9999) == 77 then\nreturn -1\nend\nreturn 0", "5: the pay -1 is negative"},
       {"\nreturn 1 / 3", "5: the pay 0.3333333333333333 has more than four decimals"},
       {"return 0 / 0", "4: the pay -?nan is not a number"},
       {"return game:draw(2) == 1 and 2", "4: false is not a pay"},
       {"return nil, 'lost'", "4: nil is not a pay"},
       {"local pays = {0, 3}\nreturn pays[game:draw(3)]", "5: this returns nil"},
       {"if game:draw(2) == 1 then return nil end\nreturn ({0})[game:draw(2)]", "5: this returns nil"},
       {"if game:draw(2) == 1 then return nil end return ({0})[game:draw(2)]", "4: this returns nil"},
       {"if game:draw(2) == 1 then return ({0})[game:draw(2)] else return ({1})[2] or nil end", "4: this returns nil"},
       {"local n = game:draw(2) or nil return ({0})[n or nil]", "4: this returns nil"},
       {"local function none() return nil end none() return ({0})[game:draw(2)]", "4: this returns nil"},
       {"local function pay(n)\nreturn ({0})[n] end\nreturn pay(game:draw(2))", "5: this returns nil"},
       {"if game:draw(2) == 1 then return 1 end\nstate = {n = 1}\ngame:draw(2)", "5: what is assigned to 'state'"},
       {"local n\nn, state = 1, {}\nif game:draw(2) == 1 then return 1 end", "5: what is assigned to 'state'"},
       {"if game:draw(2) == 1 then return 1 end\nstate = {} return (function() end)()", "5: what is assigned"},
       {"return 'even'", "4: 'even' is not a pay"},
       {"return 1, {}", "4: the outcome's name is a table"},
       {"\nreturn game:draw(0)", "5: cannot draw from 0"},
       {"return game:draw(2.5)", "4: cannot draw from 2.5"},
       {"return game:draw(1, 6)", "4: 'draw' takes one number"},
       {"return game.draw(6)", "4: call the game's functions with a colon"},
       {"return game:draw{}", "4: the weights of this draw add up to 0"},
       {"return game:draw{1, -1}", "4: each weight of a draw must be a whole number"},
       {"return game:draw{[0] = 1, 2}", "4: the weights of a draw must be a list from 1"},
       {"return game:drw(6)", "4: unknown member of 'game' 'drw'; did you mean 'draw'"},
       {"\ncount = 1 return 0", "5: the global 'count' would outlast this call"},
       {"game.params.x = 1 return 0", "4: entry 'x' of a table made while the file loaded cannot change"},
       {"return game:land():pay()", "4: only a slot's script has game.land"},
       {"while true do end", "4: the script takes more than 1,000,000 steps"},
       {"if state.stuck then return end\nif game:draw(1000) > 1 then return 1 end state.stuck = true",
        "3: 'play' may never end: once the state is \\{stuck = true\\}"},
       {"if game:draw{1, 4000000000} == 1 then return 1 end", "3: a round would call 'play' 4e\\+09 times"}}));
  CHECK_THROWS_WITH(rules_with_body(body)->experiment(), Catch::Matchers::Matches("g.lua:" + message + ".*"));
}

}  // namespace longrun::script
