#include "analysis/stats/measures.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/experiments.hpp"

namespace longrun {
namespace {

// What comes back from a round with these totals, all of which it must use and count.
Fraction line_pay(const std::string& bet, const std::vector<std::uint32_t>& totals) {
  std::vector<std::uint32_t> faces;
  for (const std::uint32_t total : totals) {
    faces.insert(faces.end(), {(total / 2) - 1, total - (total / 2) - 1});
  }
  const Experiment& craps = built_in_experiment("craps", bet);
  ScriptedDraws dice(faces);
  Tally tally = craps.game->empty_tally();
  craps.game->tally_round(dice, 0, tally);
  CHECK(dice.remaining() == 0);
  CHECK(sample_of(measure_named(craps.model, "rolls_per_round"), tally).sum == totals.size());
  return sample_of(measure_named(craps.model, "rtp"), tally).sum;
}

}  // namespace

TEST_CASE("The come-out roll settles naturals and craps", "[craps]") {
  for (const auto& [total, pass, dont_pass] :
       {std::tuple{7U, 2, 0}, {11U, 2, 0}, {2U, 0, 2}, {3U, 0, 2}, {12U, 0, 1}}) {
    CAPTURE(total);
    CHECK(line_pay("pass", {total}) == pass);
    CHECK(line_pay("dont-pass", {total}) == dont_pass);
  }
}

TEST_CASE("A point is settled by itself or a 7, and by nothing else", "[craps]") {
  for (const std::uint32_t point : {4U, 5U, 6U, 8U, 9U, 10U}) {
    CAPTURE(point);
    std::vector<std::uint32_t> totals{point};
    for (std::uint32_t total = 2; total <= 12; ++total) {
      if (total != point && total != 7) {
        totals.push_back(total);
      }
    }
    CHECK_THROWS_AS(line_pay("pass", totals), std::out_of_range);
    totals.push_back(point);
    CHECK(line_pay("pass", totals) == 2);
    CHECK(line_pay("dont-pass", totals) == 0);
    totals.back() = 7;
    CHECK(line_pay("pass", totals) == 0);
    CHECK(line_pay("dont-pass", totals) == 2);
  }
}

// Ethier, The Doctrine of Chances, chapter 15.
TEST_CASE("The line bets have their published figures", "[craps]") {
  const Model& pass = built_in_experiment("craps", "pass").model;
  CHECK(measure_named(pass, "win_probability").mean->fraction == ratio(244, 495));
  CHECK(measure_named(pass, "rolls_per_round").mean->fraction == ratio(557, 165));
  CHECK(measure_named(pass, "rolls_per_round").variance->fraction == ratio(245'672, 27'225));
  const Model& dont_pass = built_in_experiment("craps", "dont-pass").model;
  CHECK(measure_named(dont_pass, "win_probability").mean->fraction == ratio(949, 1980));
  CHECK(measure_named(dont_pass, "rtp").mean->fraction == 1 - ratio(3, 220));
}

TEST_CASE("The don't pass kernel equals its rules", "[craps]") {
  check_kernel_against_rules(*built_in_experiment("craps", "dont-pass").game, edge_lengths());
}

}  // namespace longrun
