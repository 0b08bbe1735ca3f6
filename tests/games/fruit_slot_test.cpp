#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "analysis/stats/measures.hpp"
#include "longrun/games/ruleset.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/experiments.hpp"

namespace longrun {
namespace {

// The rules in so many branches, sharing nothing with the game file or its reader.
int fruit_pay(std::uint32_t left, std::uint32_t centre, std::uint32_t right) {
  constexpr std::uint32_t coin = 3;
  constexpr std::uint32_t seven = 5;
  const auto is_fruit = [](std::uint32_t symbol) { return symbol < coin; };
  if (left == centre && centre == right) {
    if (centre == coin) {
      return 70;
    }
    return centre == seven ? 21 : 7;
  }
  if (is_fruit(left) && is_fruit(centre) && is_fruit(right) && left != centre && centre != right && left != right) {
    return 5;
  }
  if (centre == coin && left == right) {
    return is_fruit(left) ? 3 : 2;
  }
  return centre == coin ? 1 : 0;
}

// One reel whose stop i shows Si, of which the first twenty pay i + 1, and a second reel of `blanks` stops.
std::string graded_slot(unsigned stops, unsigned blanks) {
  std::vector<std::string> strip;
  std::string patterns;
  for (unsigned stop = 0; stop < stops; ++stop) {
    strip.push_back(fmt::format("'S{}'", stop));
    patterns += stop < 20 ? fmt::format("[[patterns]]\nmatch = ['S{}', '*']\npay = {}\n", stop, stop + 1) : "";
  }
  return fmt::format("format = 1\ngame = 'slot'\nreels = [[{}], [{}]]\n{}", fmt::join(strip, ","),
                     fmt::join(std::vector<std::string>(blanks, "'S0'"), ","), patterns);
}

}  // namespace

TEST_CASE("All 216 stop combinations of the fruit slot pay what the rules say", "[slot]") {
  const Experiment& slot = built_in_experiment("slot");
  std::map<int, int> ways;
  for (std::uint32_t stops = 0; stops < 216; ++stops) {
    const std::vector<std::uint32_t> reels{stops / 36, stops / 6 % 6, stops % 6};
    CAPTURE(reels);
    ScriptedDraws draws(reels);
    Tally tally = slot.game->empty_tally();
    slot.game->tally_round(draws, 0, tally);
    const int pay = fruit_pay(reels[0], reels[1], reels[2]);
    CHECK(sample_of(measure_named(slot.model, "rtp"), tally).sum == pay);
    CHECK(sample_of(measure_named(slot.model, "hit_frequency"), tally).sum == (pay > 0 ? 1 : 0));
    CHECK(draws.remaining() == 0);
    ++ways[pay];
  }
  CHECK(ways == std::map<int, int>{{70, 1}, {21, 1}, {7, 4}, {5, 6}, {3, 3}, {2, 2}, {1, 30}, {0, 169}});
}

TEST_CASE("The fruit slot has its published figures", "[slot]") {
  const Model& model = built_in_experiment("slot").model;
  CHECK(measure_named(model, "rtp").mean->fraction == ratio(192, 216));
  CHECK(measure_named(model, "rtp").variance->fraction == ratio(5752, 216) - ratio(64, 81));
  CHECK(measure_named(model, "hit_frequency").mean->fraction == ratio(47, 216));
}

TEST_CASE("Small slots of every awkward size equal their rules", "[slot]") {
  // Cycles of 1, a power of two, the most rejected bytes, 255, 256, and just past a byte.
  for (const auto& [stops, blanks] : {std::pair{1U, 1U}, {8U, 2U}, {43U, 3U}, {17U, 15U}, {16U, 16U}, {43U, 6U}}) {
    CAPTURE(stops, blanks);
    const Experiment slot = parse_game(graded_slot(stops, blanks), "graded.toml")->experiment();
    check_kernel_against_rules(*slot.game, {1, 63, 64, 65, 1000, 20'000});
  }
}

}  // namespace longrun
