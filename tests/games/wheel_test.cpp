#include "games/roulette/board.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "games/roulette/roulette.hpp"
#include "longrun/games/catalogue.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/experiments.hpp"

namespace longrun {
namespace {

using SpotOdds = std::map<std::string, unsigned>;

SpotOdds spots_in_bin(const roulette::Board& wheel, std::size_t bin) {
  SpotOdds spots;
  for (const std::size_t spot : wheel.spots_won_by(bin)) {
    CHECK(spots.emplace(wheel.spots().at(spot).name, wheel.spots().at(spot).odds).second);
  }
  return spots;
}

SpotOdds outside_spots_of(int n) {
  const std::set reds{1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36};
  return {{reds.contains(n) ? "red" : "black", 1},
          {n % 2 == 0 ? "even" : "odd", 1},
          {n <= 18 ? "low" : "high", 1},
          {fmt::format("dozen:{}", (n + 11) / 12), 2},
          {fmt::format("column:{}", ((n - 1) % 3) + 1), 2}};
}

// Worked outwards from a number's square on the layout, where the wheel works inwards from each bet.
SpotOdds american_spots_of(int n) {
  const int row = (n - 1) / 3;
  const int column = (n - 1) % 3;
  SpotOdds spots = outside_spots_of(n);
  const auto add_if = [&](bool exists, const std::string& name, unsigned odds) {
    if (exists) {
      spots.emplace(name, odds);
    }
  };
  add_if(true, fmt::format("straight:{}", n), 35);
  add_if(true, fmt::format("street:{}", n - column), 11);
  add_if(row == 0, "five", 6);
  for (const int back : {0, 1}) {
    const bool fits_down = row - back >= 0 && row - back < 11;
    const int above = n - (3 * back);
    add_if(fits_down, fmt::format("split:{}-{}", above, above + 3), 17);
    add_if(fits_down, fmt::format("line:{}", above - column), 5);
    for (const int left : {0, 1}) {
      const bool fits_across = column - left >= 0 && column - left < 2;
      add_if(fits_across, fmt::format("split:{}-{}", n - left, n - left + 1), 17);
      add_if(fits_across && fits_down, fmt::format("corner:{}", above - left), 8);
    }
  }
  return spots;
}

}  // namespace

TEST_CASE("Every bin of the American wheel holds the spots that it wins", "[roulette]") {
  const roulette::Board wheel{roulette::Wheel(2)};
  CHECK(spots_in_bin(wheel, 0) == SpotOdds{{"straight:0", 35}, {"five", 6}});
  CHECK(spots_in_bin(wheel, 37) == SpotOdds{{"straight:00", 35}, {"five", 6}});
  std::set<std::size_t> sizes;
  for (int number = 1; number <= 36; ++number) {
    CAPTURE(number);
    const SpotOdds spots = spots_in_bin(wheel, static_cast<std::size_t>(number));
    CHECK(spots == american_spots_of(number));
    sizes.insert(spots.size());
  }
  CHECK(*sizes.begin() == 11);
  CHECK(*sizes.rbegin() == 17);
}

TEST_CASE("Every spot of the European wheel pays 36 over a turn of its 37 bins", "[roulette]") {
  const roulette::Board wheel{roulette::Wheel(1)};
  std::vector<unsigned> paid(wheel.spots().size());
  for (std::size_t bin = 0; bin < 37; ++bin) {
    for (const std::size_t spot : wheel.spots_won_by(bin)) {
      paid.at(spot) += wheel.spots()[spot].odds + 1;
    }
  }
  CHECK(paid == std::vector<unsigned>(paid.size(), 36));
}

TEST_CASE("A spin pays the chosen bet by the bin that it lands in", "[roulette]") {
  const Experiment& five = built_in_experiment("roulette", "five");
  for (const auto& [bin, name, pay] : {std::tuple{0U, "0", 7}, {37U, "00", 7}, {3U, "3", 7}, {4U, "4", 0}}) {
    ScriptedDraws spin({bin});
    const Outcome& outcome = five.model.outcomes.at(five.game->play(spin).outcome);
    CHECK(outcome.name == name);
    CHECK(outcome.pay == Fraction(pay));
  }
  CHECK(measure_named(five.model, "rtp").mean->fraction == ratio(35, 38));
}

TEST_CASE("A wheel holds each bin once, with red and black in turn", "[roulette]") {
  for (const unsigned zeros : {1U, 2U, 3U}) {
    const roulette::Wheel wheel(zeros);
    const std::vector<std::size_t> order = wheel.physical_order();
    CHECK(order.size() == wheel.bin_count());
    CHECK(std::set(order.begin(), order.end()).size() == order.size());
    CHECK(std::ranges::max(order) == order.size() - 1);
    for (std::size_t i = 1; i < order.size(); ++i) {
      CHECK((roulette::is_zero(order[i]) || roulette::colour_of(order[i]) != roulette::colour_of(order[i - 1])));
    }
  }
  CHECK(wheel_layout(*load_game("roulette")).value_or(WheelLayout()).bins.size() == 38);
  CHECK(!wheel_layout(*load_game("craps")));
}

TEST_CASE("The kernels of biased wheels and of prison equal the rules", "[roulette]") {
  // A fair wheel, and totals that are drawn from a byte, 16 bits and 32 bits.
  for (const char* weights : {"", "0 = 900, 5 = 0", "0 = 999, 17 = 105", "0 = 99999, 17 = 90000001"}) {
    for (const char* rule :
         {"even_money = 'lose'", "even_money = 'prison'", "even_money = 'prison'\nprison_zero = 'loses'"}) {
      const std::string text = fmt::format("format = 1\ngame = 'roulette'\nweights = {{ {} }}\n{}\n", weights, rule);
      INFO(text);
      check_kernel_against_rules(*parse_game(text, "wheel")->experiment().game, {1, 2, 3, 65, 2049, 9001});
    }
  }
}

}  // namespace longrun
