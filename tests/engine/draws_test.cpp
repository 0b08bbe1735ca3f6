#include "longrun/engine/draws.hpp"

#include <algorithm>
#include <numeric>

#include "engine/random/draw_layouts.hpp"
#include "engine/random/rejection.hpp"
#include "tests/support/catch.hpp"

namespace longrun {

TEST_CASE("Over all raw bits, every value of a draw comes up equally often", "[draws]") {
  for (const std::uint32_t range : {1U, 2U, 36U, 129U, 216U, 255U, 256U, 257U, 1444U, 32769U, 65535U}) {
    CAPTURE(range);
    const std::uint32_t width = range <= 256 ? 1 : 2;
    const std::uint32_t patterns = 1U << (8 * width);
    std::vector<std::uint32_t> counts(range);
    // Counting upwards ends on all ones, so a last rejected try runs on into a second lap, which is left out.
    std::uint32_t used = 0;
    const auto next_byte = [&] {
      const std::uint32_t place = used++;
      return ((place / width) >> (8 * (place % width))) & 0xffU;
    };
    while (used < patterns * width) {
      const std::uint32_t draw = draw_below(range, next_byte);
      counts.at(draw) += used <= patterns * width ? 1 : 0;
    }
    CHECK(counts == std::vector(range, patterns / range));
  }
}

TEST_CASE("A wide draw rejects the bits that would bias it", "[draws]") {
  // A bare modulo would put half of these draws in the lowest third, and a bare product half on multiples of 3.
  constexpr std::uint32_t third = 1U << 30U;
  StreamDraws draws(Stream({.seed = 1}));
  int low = 0;
  int multiples = 0;
  for (int i = 0; i < 9000; ++i) {
    const std::uint32_t draw = draws.below(3 * third);
    low += draw < third ? 1 : 0;
    multiples += draw % 3 == 0 ? 1 : 0;
  }
  CHECK(low == Approx(3000).margin(200));
  CHECK(multiples == Approx(3000).margin(200));
  CHECK_THROWS_AS(draws.below(0), std::out_of_range);
}

TEST_CASE("Scripted draws come in order, and refuse what does not fit", "[draws]") {
  ScriptedDraws draws({3, 6});
  CHECK(draws.below(6) == 3);
  CHECK_THROWS_WITH(draws.below(6), ContainsSubstring("not below 6"));
  CHECK(draws.below(7) == 6);
  CHECK_THROWS_WITH(draws.below(7), ContainsSubstring("run out"));
}

TEST_CASE("Packed draws are the digits of one draw, lowest first", "[draws]") {
  PackedDraws draws(std::make_unique<ScriptedDraws>(std::vector<std::uint32_t>{1 + (2 * 2) + (4 * 6), 0}), 30);
  CHECK(std::vector{draws.below(2), draws.below(1), draws.below(3), draws.below(5), draws.below(2)} ==
        std::vector<std::uint32_t>{1, 0, 2, 4, 0});
}

TEST_CASE("Each lane reads every 64th byte, however far the lanes drift apart", "[draws]") {
  std::vector<std::uint32_t> words(16 * std::size_t{1500});
  Stream({.seed = 9}).fill(words);
  const auto bytes = std::as_bytes(std::span(words));
  LaneDraws draws(Stream({.seed = 9}));
  std::array<std::size_t, lane_count> rows{};
  std::size_t wrong = 0;
  for (std::size_t round = 0; round < 300 * lane_count; ++round, draws.end_round()) {
    const std::size_t lane = round % lane_count;
    for (std::size_t draw = 0; draw <= lane % 5; ++draw) {
      wrong +=
          draws.below(256) == std::to_integer<std::uint32_t>(bytes[(rows.at(lane)++ * lane_count) + lane]) ? 0U : 1U;
    }
  }
  CHECK(wrong == 0);
}

}  // namespace longrun
