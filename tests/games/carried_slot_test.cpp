// Slots with a carried meter, and with jackpots that must be won by a given size.

#include <fmt/format.h>

#include <array>

#include "games/slot/fast/fast_game.hpp"
#include "games/slot/slot_rules.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/experiments.hpp"
#include "tests/support/mixed_slots.hpp"

namespace longrun::slot {
namespace {

// A spin shows 0, 1 or 2 of G with chances 9/16, 6/16 and 1/16, and wins 8 once in 16. A turn of the wheel wins 6.
std::unique_ptr<Ruleset> two_reels_with(const std::string& tables) {
  return parse_game(R"(format = 1
game = "slot"
reels = [["A", "G", "X", "Y"], ["A", "G", "X", "Y"]]
pays = { A = { 2 = 8 } }
)" + tables,
                    "test.toml");
}

std::string wheel_meter(int at) {
  return fmt::format(
      "meter = {{ symbol = 'G', at = {}, feature = 'wheel', award = 1 }}\n"
      "features.wheel = {{ kind = 'wheel', prizes = [{{ pay = 6 }}] }}\n",
      at);
}

// It is paid after 1, 2 or 3 rounds, with chances 2/5, 2/5 and 1/5.
constexpr const char* short_jackpot = "jackpots.pot = { seed = 0.5, contribution = '10%', must_hit_by = 0.75 }\n";

Fraction fraction_named(const Report& report, const std::string& name) {
  return metric_named(report, name).exact.value_or(Exact()).fraction.value_or(-1);
}

std::unique_ptr<Ruleset> carrying_slot(std::uint64_t seed) {
  return parse_game((seed % 3 == 0 ? rich_slot(seed) : mixed_slot(seed)) +
                        fmt::format("[meter]\nsymbol = '{}'\nat = {}\nfeature = '{}'\naward = 2\n",
                                    std::array{"C", "marks", "E", "M"}.at(seed % 4), 1 + (seed * 7 % 40),
                                    seed % 5 < 3 ? "free" : "bonus") +
                        (seed % 2 == 0 ? "[jackpots.pot]\nseed = 3\ncontribution = '2.5%'\nmust_hit_by = 5\n" : ""),
                    "mixed.toml");
}

}  // namespace

TEST_CASE("A meter's long run has the figures that are worked out by hand", "[carry]") {
  // A fill spends 16/7 rounds at 0 and 96/49 at 1, so it comes once in 208/49 rounds.
  const Report sheet = two_reels_with(wheel_meter(2))->exact({});
  CHECK(fraction_named(sheet, "feature_frequency") == ratio(49, 208));
  CHECK(fraction_named(sheet, "rtp") == ratio(1, 2) + ratio(6 * 49, 208));
  CHECK(fraction_named(sheet, "hit_frequency") == ratio(1, 16) + ratio(49, 208));
  // From 7 below, a fill takes about 14.3 rounds, and from 5 below about 10.3. It must take 12 at most.
  CHECK(fraction_named(two_reels_with(wheel_meter(30))->exact({}), "meter_break_even") == 25);
}

TEST_CASE("A meter starts a hold whose cells draw their prizes as they land", "[carry]") {
  const std::unique_ptr<Ruleset> rules = two_reels_with(R"(
    cash = { symbol = 'X', values = { 1 = 1, 9 = 1 } }
    triggers = { symbol = 'X', feature = 'coins', awards = { 1 = 1 } }
    meter = { symbol = 'G', at = 2, feature = 'coins', award = 2 }
    features.coins = { kind = 'hold', chance = '1/3', start_cells = 1, prizes = [{ pay = 1 }, { effect = 'double' }] })");
  check_kernel_against_rules(*game_of(*rules, ""), {2000});
}

TEST_CASE("A growing jackpot is part of the return, and is outside the cap", "[carry]") {
  const Report sheet = two_reels_with(std::string("max_win = 4\n") + short_jackpot)->exact({});
  CHECK(fraction_named(sheet, "jackpot_odds:pot") == ratio(9, 5));
  CHECK(fraction_named(sheet, "rtp") == ratio(1, 4) + ratio(1, 10) + ratio(5, 18));
  CHECK(fraction_named(sheet, "hit_frequency") == 1 - (ratio(15, 16) * ratio(4, 9)));
  // At 0.6 it takes 4/3 rounds and pays 11/15, which leaves the player short. At 0.7 the next round pays 0.8.
  CHECK(fraction_named(sheet, "jackpot_break_even:pot") == ratio(7, 10));
}

TEST_CASE("A block starts with a meter and a jackpot as the long run has them", "[carry]") {
  const auto game = game_of(*two_reels_with(wheel_meter(2) + short_jackpot));
  constexpr int blocks = 4000;
  double full = 0;
  double aged = 0;
  BlockWatch watch;
  for (std::uint64_t index = 1; index <= blocks; ++index) {
    const auto state = std::any_cast<CarriedState>(game->state_at({.seed = 1, .index = index}, watch));
    full += state.meter;
    aged += state.pots.front().age > 0 ? 1 : 0;
  }
  CHECK(full / blocks == Approx(6.0 / 13).margin(0.03));
  CHECK(aged / blocks == Approx(4.0 / 9).margin(0.03));
}

TEST_CASE("The rules go on with a slot's block from where they stopped", "[carry]") {
  for (const auto& game :
       {game_of(*carrying_slot(1)), game_of(*load_game("slot-lines")), game_of(*load_game("slot-hold"))}) {
    const std::unique_ptr<Kernel> kept = game->SlotGame::make_kernel(best_isa());
    for (const auto& [index, rounds] : {std::pair{1U, 0U}, {1U, 16U}, {1U, 17U}, {1U, 900U}, {1U, 30U}, {0U, 60U}}) {
      const Block block{.seed = 5, .index = index};
      CAPTURE(index, rounds);
      CHECK(play_block(*game, *kept, block, rounds) == play_block(*game, *make_rules_kernel(*game), block, rounds));
    }
  }
}

TEST_CASE("A kernel carries a slot's state as the rules do", "[carry]") {
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    INFO("seed " << seed);
    const auto machine = std::make_shared<const Machine>(game_of(*carrying_slot(seed))->machine());
    for (std::size_t bet = 0; bet < machine->bets.size(); ++bet) {
      const FastSlotGame game(machine, bet);
      check_kernel_against_rules(game, {machine->bets[bet].bought ? 150U : 1500U});
      // A session asks for its wins in pieces, and may have played some by the rules.
      std::vector<std::uint64_t> wins(90);
      if (const std::unique_ptr<WinKernel> kernel = game.make_win_kernel(best_isa())) {
        kernel->list_wins({.seed = seed}, 10, std::span(wins).first(40));
        kernel->list_wins({.seed = seed}, 50, std::span(wins).subspan(40));
        const std::unique_ptr<Draws> draws = game.draws_at(seed, 10);
        for (const std::uint64_t win : wins) {
          REQUIRE(game.play(*draws).win == win);
          draws->end_round();
        }
      }
    }
  }
}

TEST_CASE("Runs of slots that carry a state agree with their exact figures", "[carry][heavy]") {
  const auto report_of = [](const Ruleset& rules) {
    return simulate(rules.experiment(), {.rounds = 30'000, .threads = 1}, {.alpha = 1e-5});
  };
  for (const std::string& keys : {wheel_meter(5), std::string(short_jackpot), wheel_meter(9) + short_jackpot}) {
    INFO(keys);
    CHECK(check_named(report_of(*two_reels_with(keys)), "rtp").verdict == Verdict::pass);
  }
  // Few of these have an exact return, but most have other exact figures.
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    INFO("seed " << seed);
    CHECK(report_of(*carrying_slot(seed)).verdict != Verdict::fail);
  }
}

}  // namespace longrun::slot
