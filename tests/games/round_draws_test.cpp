// The draw layout of slots that are not classic.

#include "games/slot/play/round_draws.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <string>
#include <vector>

#include "analysis/stats/distributions.hpp"
#include "tests/support/catch.hpp"

namespace longrun::slot {
namespace {

struct DrawPlace {
  std::uint64_t seed = 0;
  std::uint64_t block = 0;
  std::uint32_t round = 0;
  std::uint32_t step = 0;
  std::uint32_t draw = 0;
};

std::uint32_t draw_at(const DrawPlace& place, std::uint32_t range) {
  RoundDraws draws({.seed = place.seed, .index = place.block});
  draws.go_to(place.round, place.step, place.draw);
  return draws.below(range);
}

// The tail of the chi-square test of pairs of draws that are `apart`, by their highest digits or by their lowest.
double tail_of_pairs(const DrawPlace& apart, std::uint32_t range, bool by_lowest) {
  constexpr std::uint32_t digits = 16;
  constexpr std::uint32_t expected = 50;
  const auto digit = [&](const DrawPlace& place) {
    return by_lowest ? draw_at(place, range) % digits : draw_at(place, range) / (range / digits);
  };
  std::vector<double> counts(std::size_t{digits} * digits);
  for (std::uint32_t round = 0; round < counts.size() * expected * 2; round += 2) {
    DrawPlace other = apart;
    other.round += round;
    ++counts[(digit({.round = round}) * digits) + digit(other)];
  }
  double statistic = 0;
  for (const double count : counts) {
    statistic += (count - expected) * (count - expected) / expected;
  }
  return chi_square_upper_tail(statistic, static_cast<double>(counts.size() - 1));
}

}  // namespace

TEST_CASE("Philox gives its authors' known answers", "[slot][draws]") {
  CHECK(philox({}, {}) == PhiloxWords{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8});
  CHECK(philox({0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}, {0xa4093822, 0x299f31d0}) ==
        PhiloxWords{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1});
}

// The answers are from a separate program that follows docs/streams.md.
TEST_CASE("a modern slot's draws are those of the stream format", "[slot][draws]") {
  using Values = std::vector<std::uint32_t>;
  const auto step_of = [](Draws& draws) {
    const Values ranges{1, 2, 94, 4096, 4097, 65'536, 3'000'000'000, UINT32_MAX, 130, 3856};
    Values values;
    std::ranges::transform(ranges, std::back_inserter(values), [&](std::uint32_t range) { return draws.below(range); });
    return values;
  };
  RoundDraws first({.seed = 42});
  CHECK(step_of(first) == Values{0, 0, 71, 2706, 2384, 17'405, 570'085'928, 2'852'380'773, 83, 1574});
  RoundDraws later({.seed = 42, .index = 7}, 4);
  later.bonus().below(10);
  later.end_round();
  CHECK(step_of(later) == Values{0, 0, 53, 4016, 1149, 42'638, 2'030'428'513, 1'333'458'763, 57, 1898});
  CHECK(step_of(later.bonus().bonus().bonus()) ==
        Values{0, 0, 8, 2297, 2806, 16'195, 1'797'633'949, 1'762'791'840, 52, 2875});

  // These ranges reject the most tries.
  const auto sum_below = [](std::uint32_t range) {
    RoundDraws draws({.seed = 42});
    std::uint64_t sum = 0;
    for (int draw = 0; draw < 1000; ++draw) {
      sum += draws.below(range);
    }
    return sum;
  };
  CHECK(sum_below(3856) == 1'951'147);
  CHECK(sum_below(2'147'483'649) == 1'049'809'487'377);
}

TEST_CASE("each value of a short draw is given by as many tries as any other", "[slot][draws]") {
  const std::uint32_t range = GENERATE(1U, 3U, 94U, 3856U, 4095U, RoundDraws::largest_short_range);
  std::vector<std::uint32_t> tries(range);
  for (std::uint32_t tried = 0; tried < 65'536; ++tried) {
    if (const auto value = RoundDraws::accept<16>(tried, range)) {
      ++tries.at(*value);
    }
  }
  CHECK(tries == std::vector(range, 65'536 / range));
}

TEST_CASE("neighbouring draws of a modern slot are independent", "[slot][draws]") {
  const std::vector<DrawPlace> neighbours{{.draw = 1}, {.draw = 2},  {.draw = 7},  {.draw = 8},
                                          {.step = 1}, {.round = 1}, {.block = 1}, {.seed = 1}};
  for (std::size_t place = 0; place < neighbours.size(); ++place) {
    for (const std::uint32_t range : {3856U, 3'000'000'000U}) {
      for (const bool by_lowest : {false, true}) {
        CAPTURE(place, range, by_lowest);
        const double tail = tail_of_pairs(neighbours[place], range, by_lowest);
        CHECK(tail > 1e-4);
        CHECK(tail < 1 - 1e-4);
      }
    }
  }
}

}  // namespace longrun::slot
