// Choices, extra stakes and cards in scripted games.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "longrun/games/definition.hpp"
#include "longrun/games/play.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/experiments.hpp"

namespace longrun::script {
namespace {

std::shared_ptr<const Ruleset> choice_rules(const std::string& body, const std::string& keys = "") {
  const std::string text = "return { format = 1, " + keys + "\nplay = function(game" +
                           (body.find("state") == std::string::npos ? "" : ", state") + ")\n" + body + "\nend }";
  return GameDefinition().set("game", "script").set("script", "g.lua").set_file("g.lua", text).rules();
}

Exact exact_figure(const Report& report, const std::string& name) {
  return metric_named(report, name).exact.value_or(Exact::numeric(NAN));
}

// In each state a coin is tossed, and the player takes one of two moves for that side.
struct CoinGame {
  static constexpr std::size_t states = 3;
  static constexpr std::size_t choices = 2 * states;

  struct Move {
    std::size_t next = 0;
    std::uint32_t pay = 0;
    std::uint32_t raise = 0;
  };

  explicit CoinGame(std::uint64_t seed) {
    StreamDraws chance{Stream({.seed = seed})};
    for (std::size_t place = 0; place < moves.size(); ++place) {
      Move& move = moves.at(place);
      move = {.next = std::min<std::size_t>(chance.below(states + 1 + (seed % 2)), states), .pay = chance.below(6)};
      // Odd seeds may stake on any move that cannot come round again.
      if (seed % 2 == 1 && move.next <= place / 4) {
        move.next = states;
      }
      move.raise = seed % 2 == 1 || move.next == states ? chance.below(3) : 0;
    }
    rule = chance.below(1U << choices);
  }

  [[nodiscard]] std::string body() const {
    std::string text = "local at = 2 * (state.at or 0) + game:draw{1, 2} - 1";
    for (std::size_t choice = 0; choice < choices; ++choice) {
      const auto act = [](const Move& move) {
        return fmt::format(
            "game:stake({}) {}", move.raise,
            move.next == states ? fmt::format("return {}", move.pay) : fmt::format("state.at = {}", move.next));
      };
      text += fmt::format("\nif at == {} then if game:choose{{'a', 'b', rule = '{}'}} == 'a' then {} else {} end end",
                          choice, (rule >> choice) % 2 == 0 ? 'a' : 'b', act(moves.at(2 * choice)),
                          act(moves.at((2 * choice) + 1)));
    }
    return text;
  }

  // There is nothing for a policy that may never end.
  [[nodiscard]] std::optional<double> return_of(unsigned policy) const {
    std::array<double, states + 1> chances{1};
    double mean = 1;
    for (int step = 0; step < 1000 && chances.back() < 1 - 1e-13; ++step) {
      std::array<double, states + 1> next{};
      next.back() = chances.back();
      for (std::size_t choice = 0; choice < choices; ++choice) {
        const Move& move = moves.at((2 * choice) + ((policy >> choice) % 2));
        const double chance = chances.at(choice / 2) * (choice % 2 == 0 ? 1 : 2) / 3;
        next.at(move.next) += chance;
        mean += chance * ((move.next == states ? move.pay - 1.0 : 0.0) - move.raise);
      }
      chances = next;
    }
    return chances.back() > 1 - 1e-10 ? std::optional(mean) : std::nullopt;
  }

  std::array<Move, 2 * choices> moves{};
  unsigned rule = 0;
};

}  // namespace

TEST_CASE("The best and the worst play are those of brute force over all policies", "[script]") {
  const CoinGame game(GENERATE(range<std::uint64_t>(0, 60)));
  CAPTURE(game.body());
  std::vector<double> returns;
  for (unsigned policy = 0; policy < 1U << CoinGame::choices; ++policy) {
    if (const std::optional<double> value = game.return_of(policy)) {
      returns.push_back(*value);
    }
  }
  const std::shared_ptr<const Ruleset> rules = choice_rules(game.body());
  if (returns.empty()) {
    CHECK_THROWS_WITH(rules->exact({}), ContainsSubstring("may never end"));
    return;
  }
  const Report report = rules->exact({});
  CHECK(exact_figure(report, "rtp").value == Approx(std::ranges::max(returns)).margin(1e-8));
  CHECK(exact_figure(report, "rtp_worst").value == Approx(std::ranges::min(returns)).margin(1e-8));
  const std::optional<double> by_rule = game.return_of(game.rule);
  REQUIRE((find_metric(report, "rtp_rule") != nullptr) == by_rule.has_value());
  CHECK((!by_rule || exact_figure(report, "rtp_rule").value == Approx(*by_rule).margin(1e-8)));
}

TEST_CASE("A loop that costs a stake each time has an exact return, and no worst play", "[script][heavy]") {
  const auto rules = choice_rules(R"(local die = game:draw(6)
    if game:choose{"keep", "again"} == "keep" then return die / 5 end
    game:stake(0.2))");
  // It is best to keep 4, 5 or 6, which pay 1 on average and cost one more throw.
  const Report report = rules->exact({});
  CHECK(exact_figure(report, "rtp").value == Approx(0.8));
  CHECK(find_metric(report, "rtp_worst") == nullptr);
  CHECK(simulate(rules->experiment(), {.rounds = 20'000, .seed = 1, .threads = 1}).verdict == Verdict::pass);
}

TEST_CASE("Merging suits, sharing the work and a showdown change no figure", "[script]") {
  const std::string body = R"(local deck = game:deck(2)
    local a, b = deck:deal(1)[1], deck:deal(1)[1]
    if a.rank < 13 or b.rank < 14 then return 0 end
    local c = deck:deal(1)[1]
    return (a.suit == b.suit and 10 or 0) + (b.suit == c.suit and 100 or 0) + (a.rank == c.rank and 1 or 0))";
  const Exact plain = exact_figure(choice_rules(body)->exact({}), "rtp");
  REQUIRE(plain.fraction);
  const auto merged = choice_rules(body, "suits_alike = true,");
  CHECK(exact_figure(merged->exact({}), "rtp").fraction == plain.fraction);
  CHECK(exact_figure(merged->exact({.max_cycle = 1'000'000'000, .threads = 3}), "rtp").fraction == plain.fraction);

  const std::string start = R"(local deck = game:deck(1)
    if deck:deal(1)[1].rank < 14 then return 0 end
    local bar = poker.rank{{rank = 14, suit = 1}, {rank = 9, suit = 2}, {rank = 2, suit = 1}}
  )";
  const auto by_cards =
      choice_rules(start + "local rank = poker.rank(deck:deal(3)) return rank > bar and 2 or rank == bar and 1 or 0",
                   "suits_alike = true,");
  CHECK(exact_figure(choice_rules(start + "return deck:showdown(3, bar) + 1")->exact({}), "rtp").fraction ==
        exact_figure(by_cards->exact({}), "rtp").fraction);
}

TEST_CASE("A special suit is found in a hand that samples miss", "[script]") {
  const std::string rare = R"(local hand = game:deck(1):deal(2)
    if hand[1].rank ~= 7 or hand[2].rank ~= 7 or hand[1].suit + hand[2].suit ~= 3 then return 0 end
    )";
  const auto rules = choice_rules(rare + "return game:draw(1000) == 1 and 1000 or 0", "suits_alike = true,");
  CHECK_THROWS_WITH(rules->exact({}), ContainsSubstring("some hand ends differently"));
  CHECK_THROWS_WITH(rules->experiment(), ContainsSubstring("some hand ends differently"));
}

TEST_CASE("A report says when there are too many paths to check that suits are alike", "[script]") {
  const auto rules = choice_rules("local hand = game:deck(1):deal(2) return hand[1].suit == hand[2].suit and 4 or 0",
                                  "suits_alike = true,");
  const auto has_note = [](const Report& report) {
    return std::ranges::any_of(report.notes,
                               [](const std::string& note) { return note.find("suits_alike") != std::string::npos; });
  };
  CHECK(has_note(rules->exact({.max_cycle = 800})));
  CHECK(!has_note(rules->exact({})));
  CHECK(exact_figure(rules->exact({}), "rtp").fraction == ratio(16, 17));
}

TEST_CASE("A script is held to its word on suits, order and stakes", "[script]") {
  CHECK_THROWS_WITH(choice_rules("return game:deck(1):deal(1)[1].suit", "suits_alike = true,")->exact({}),
                    ContainsSubstring("suits are swapped"));
  CHECK_THROWS_WITH(choice_rules("return game:deck(1):deal(2)[1].rank")->exact({}),
                    ContainsSubstring("order of the cards"));
  CHECK_THROWS_WITH(choice_rules("game:stake(2) return 1", "max_stake = 2,")->exact({}),
                    ContainsSubstring("stakes 3 bets"));
  CHECK_THROWS_WITH(choice_rules("game:stake(-1) return 1")->exact({}),
                    ContainsSubstring("g.lua:3: -1 is not a stake"));
}

TEST_CASE("A game that is too large to solve plays its rule, and asks for one", "[script]") {
  const auto body = [](const char* rule) {
    return fmt::format(R"(local number = game:draw(1 << 32)
      if game:choose{{"raise", "fold", {}}} == "fold" then return 0 end
      game:stake(3)
      return number % 3 == 0 and 9 or 0)",
                       rule);
  };
  CHECK_THROWS_WITH(simulate(choice_rules(body(""))->experiment(), {.rounds = 10}),
                    ContainsSubstring("give this choice a rule"));
  const Report report = simulate(choice_rules(body("rule = number > 1 << 31 and 'raise' or 'fold'"))->experiment(),
                                 {.rounds = 5000, .seed = 1, .threads = 1}, {.confidence = 0.999});
  for (const auto& [name, value] :
       {std::pair("rtp", 0.0), {"mean_stake", 2.5}, {"element_of_risk", 0.4}, {"win_probability", 1.0 / 6}}) {
    const Interval interval = metric_named(report, name).interval.value_or(Interval{1, 0});
    CAPTURE(name, interval.low, interval.high);
    CHECK((interval.low < value && value < interval.high && interval.high - interval.low < 0.6));
  }
}

TEST_CASE("A round that is told is the round of the run, and shows no card twice", "[script]") {
  const std::unique_ptr<Ruleset> rules = load_game(GENERATE("three-card-poker", "war", "red-dog"));
  const Experiment experiment = rules->experiment();
  const std::unique_ptr<Draws> draws = experiment.game->block_draws({.seed = 7});
  narrate_rounds(*rules->narrator(""), 7, 1, 60, [&](std::uint64_t /*round*/, const RoundTrace& trace) {
    const Outcome& outcome = experiment.model.outcomes.at(experiment.game->play(*draws).outcome);
    CHECK(trace.pay == outcome.pay);
    CHECK(trace.raised + 1 == outcome.stake);
    std::vector<std::string> names;
    for (const RoundTrace::Hand& hand : trace.steps.back().hands) {
      std::ranges::transform(hand.cards, std::back_inserter(names), &RoundTrace::Face::name);
    }
    std::ranges::sort(names);
    CHECK(names.size() >= 2);
    CHECK(std::ranges::adjacent_find(names) == names.end());
  });
}

}  // namespace longrun::script
