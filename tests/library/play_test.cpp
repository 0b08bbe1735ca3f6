#include "longrun/games/play.hpp"

#include <memory>
#include <string>
#include <vector>

#include "../support/catch.hpp"
#include "longrun/games/catalogue.hpp"

namespace longrun {
namespace {

TEST_CASE("every game is narrated, and simulated unsolved, on the same draws", "[library]") {
  constexpr std::uint64_t rounds = 200;
  for (const char* name : {"slot", "slot-lines", "craps", "roulette-french"}) {
    INFO(name);
    const std::unique_ptr<Ruleset> rules = load_game(name);
    const std::unique_ptr<Narrator> narrator = rules->narrator("");
    std::vector<std::string> listed;
    const auto keep = [&](std::uint64_t /*round*/, const RoundTrace& trace) { listed.push_back(trace_text(trace)); };
    const Report narrated = play_rounds(*rules, {.seed = 3, .rounds = rounds, .on_round = keep});
    REQUIRE(listed.size() == rounds);
    CHECK(trace_text(narrator->round(3, 77)) == listed[76]);
    CHECK(play_rounds(*rules, {.seed = 3, .round = 77}).narration == "Round 77\n" + listed[76]);

    const RunPlan plan{.rounds = rounds, .seed = 3};
    const Report simulated = analyse(rules->experiment(), plan, run(*rules->game_for(""), plan));
    CHECK(find_metric(simulated, "rtp")->observed == find_metric(narrated, "rtp")->observed);
  }
}

TEST_CASE("a face shows its value, and an absent cell is blank", "[library]") {
  const RoundTrace trace{
      .steps = {{.title = "Spin", .faces = {{{.name = "A"}, {.name = "COIN", .value = "25"}}, {{.name = "B"}, {}}}}},
      .result = "Lost"};
  CHECK(trace_text(trace) == "Spin\n  [ A | COIN 25 ]\n  [ B |         ]\nLost\n");
}

TEST_CASE("a console takes typed lines and scripts", "[library]") {
  const std::unique_ptr<Ruleset> craps = load_game("craps");
  std::string said;
  Console console(*craps, {.bankroll = 100, .say = [&](std::string_view text) { said += text; }});
  CHECK(console.enter("bet pass 10"));
  CHECK(console.enter("bet pass 1000"));
  CHECK_THAT(said, ContainsSubstring("Refused (line 2)"));

  CHECK_THROWS_WITH(console.play({.label = "mine", .text = "roll 3 4\nspin\n"}), ContainsSubstring("mine:2:"));
  CHECK(find_field(console.report().run, "rounds") == Cell(std::int64_t{0}));
  console.play({.label = "mine", .text = "roll 3 4\n"});
  CHECK_THAT(console.greeting(), ContainsSubstring("Bankroll 110."));
  CHECK_FALSE(console.enter("quit"));
}

TEST_CASE("only a game with a wheel has a wheel's layout", "[library]") {
  CHECK_FALSE(wheel_layout(*load_game("craps")));
  const WheelLayout wheel = wheel_layout(*load_game("roulette-european")).value();
  REQUIRE(wheel.bins.size() == 37);
  CHECK(wheel.bins[1].name + wheel.bins[1].colour == "32red");
  CHECK(wheel.bets.front().bins.size() == 18);
  CHECK(wheel.bets.front().odds == 1U);
}

}  // namespace
}  // namespace longrun
