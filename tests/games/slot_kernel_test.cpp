// The draw layout of slots, and kernels at sizes that generated machines do not reach.

#include <algorithm>
#include <numeric>
#include <pcg_random.hpp>
#include <string>

#include "engine/random/bulk_draws.hpp"
#include "engine/random/rejection.hpp"
#include "games/slot/fast/fast_game.hpp"
#include "games/slot/slot_rules.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/experiments.hpp"
#include "tests/support/slot_sketch.hpp"

namespace longrun {
namespace {

std::shared_ptr<const slot::SlotGame> sketched_game(const sketch::Slot& stated) {
  return slot::game_of(*parse_game(sketch::to_toml(stated), "sketch.toml"));
}

struct SlotSize {
  std::size_t reels;
  std::size_t rows;
  std::size_t lines;
  std::size_t faces;
  std::size_t stops;
};

// Every face pays, and one place in 16 past the first reel is wild, so that long runs are seen.
sketch::Slot slot_of_size(const SlotSize& size) {
  pcg32 generator(1);
  sketch::Slot stated{.face_count = size.faces, .rows = size.rows, .bet = 200};
  stated.lines.resize(size.lines);
  for (std::size_t reel = 0; reel < size.reels; ++reel) {
    std::vector<sketch::Face>& strip = stated.base.reels.emplace_back(size.stops);
    for (sketch::Face& face : strip) {
      face = reel > 0 && generator(16) == 0 ? sketch::wild_face : 1 + (generator() % (size.faces - 1));
    }
    for (std::vector<std::size_t>& line : stated.lines) {
      line.push_back(generator() % size.rows);
    }
  }
  for (sketch::Face face = sketch::first_plain_face; face < size.faces; ++face) {
    stated.base.pays[face] = {{2 + (face % 3), face}, {5, 10 * face}, {size.reels, 100 * face}};
  }
  stated.base.wild = {.multiplier = 2, .compound = true, .except = {sketch::first_plain_face}};
  stated.base.scatter = sketch::ByCount{{3, 2}};
  stated.free = {.awards = {{4, 3}}, .multiplier = 2, .retrigger = true};
  return stated;
}

}  // namespace

TEST_CASE("each reel of a slot draws from a stream of its own", "[slot]") {
  // The totals need one, two and four bytes a try.
  const std::vector<std::uint32_t> ranges{130, 40'000, 3'000'000'000};
  sketch::Slot stated{.lines = {{0, 0, 0}}, .base = {.pays = {{2, {{3, 1}}}}}};
  for (const std::uint32_t range : ranges) {
    stated.base.reels.push_back({2, 3});
    stated.base.weights.push_back({1, range - 1});
  }
  const std::unique_ptr<Draws> draws = sketched_game(stated)->block_draws({.seed = 42, .index = 7});
  std::vector<std::uint32_t> paid;
  std::vector<std::uint32_t> free;
  for (int spin = 0; spin < 3; ++spin) {
    std::ranges::transform(ranges, std::back_inserter(paid), [&](std::uint32_t range) { return draws->below(range); });
    std::ranges::transform(ranges, std::back_inserter(free),
                           [&](std::uint32_t range) { return draws->bonus().below(range); });
    draws->end_round();
  }
  // From a separate program that follows docs/streams.md.
  CHECK(paid == std::vector<std::uint32_t>{50, 38599, 2779207565, 113, 5087, 2803840560, 5, 38108, 2624311995});
  CHECK(free == std::vector<std::uint32_t>{38, 13712, 947031421, 98, 33906, 815609949, 95, 39340, 1349850851});
}

TEST_CASE("bulk draws are right for every byte and every range of one byte", "[slot]") {
  std::vector<std::uint8_t> bytes(byte_values);
  std::iota(bytes.begin(), bytes.end(), 0);
  for (const Isa isa : available_isas()) {
    for (std::uint32_t range = 1; range <= byte_values; ++range) {
      std::vector<std::uint32_t> expected(byte_limit(range));
      for (std::uint32_t byte = 0; byte < byte_limit(range); ++byte) {
        expected[byte] = byte % range;
      }
      std::vector<std::uint32_t> draws(bytes.size());
      draws.resize(draw_in_bulk(isa, bytes, range, draws.data()));
      INFO(isa_name(isa) << ", range " << range);
      REQUIRE(draws == expected);
    }
  }
}

TEST_CASE("large slots get the tally of their rules", "[slot]") {
  const SlotSize size = GENERATE(SlotSize{.reels = 8, .rows = 8, .lines = 200, .faces = 64, .stops = 10'000},
                                 SlotSize{.reels = 8, .rows = 8, .lines = 0, .faces = 64, .stops = 10'000},
                                 SlotSize{.reels = 10, .rows = 12, .lines = 33, .faces = 128, .stops = 256},
                                 SlotSize{.reels = 10, .rows = 12, .lines = 0, .faces = 128, .stops = 257});
  INFO(size.reels << " reels, " << size.lines << " lines");
  const std::shared_ptr<const slot::SlotGame> game = sketched_game(slot_of_size(size));
  check_kernel_against_rules(*game, {600});
  const Tally tally = play_block(*game, *game->make_kernel(best_isa()), {.seed = 1}, 600);
  CHECK(tally.sums[slot::feature_sum].low > 0);
  CHECK(tally.sums[slot::base_hit_sum].low > 100);
}

TEST_CASE("lines that are too varied to be learnt get the tally of their rules", "[slot]") {
  std::string text = R"(format = 1
game = "slot"
rows = 3
lines = [[1, 1, 1, 1, 1], [2, 2, 2, 2, 2], [3, 3, 3, 3, 3], [1, 2, 3, 2, 1], [3, 2, 1, 2, 3]]
direction = "both"
independent = true
tumble = true
pays = { A = { 4 = 2, 5 = 9 }, B = { 4 = 1, 5 = 3 }, C = { 5 = 2 } }
patterns = [{ match = ["D", "*", "D", "D", "E"], pay = 1 }]
wild_combine = "product"
reels = [)";
  for (int reel = 0; reel < 5; ++reel) {
    text += R"(["A", "B", "C", "D", "E", "F", "W", "W"], )";
  }
  text += "]\n[wild]\nsymbol = \"W\"\n[wild.multiplier]\n";
  for (int value = 1; value <= 60; ++value) {
    text += std::to_string(value) + " = 1\n";
  }
  check_kernel_against_rules(*slot::game_of(*parse_game(text, "varied.toml")), {5000});
}

TEST_CASE("a sync copies a wild that a later modifier left stuck", "[slot]") {
  const std::string text = R"(format = 1
game = "slot"
reels = [["A", "B", "S"], ["A", "B", "S"], ["A", "B", "S"]]
pays = { A = { 3 = 5 }, B = { 3 = 2 } }
triggers = [{ symbol = "S", feature = "free", awards = { 2 = 6 } }]
[features.free]
kind = "spins"
wild = { symbol = "W", sticky = true }
modifiers = [
  { kind = "sync", chance = "1/2", on_reels = [2, 1] },
  { kind = "sync", chance = "1/2", on_reels = [3, 2] },
  { kind = "place", chance = "1/2", symbol = "W", count = 1, on_reels = [3] },
])";
  check_kernel_against_rules(*slot::game_of(*parse_game(text, "sync.toml")), {2000});
}

TEST_CASE("strips too long for 16 bits get the tally of their rules", "[slot]") {
  slot::Machine machine =
      sketched_game(slot_of_size({.reels = 5, .rows = 3, .lines = 5, .faces = 12, .stops = 100}))->machine();
  const auto lengthen = [&](std::size_t reel, std::size_t stops, std::uint32_t heaviest) {
    std::vector<slot::Symbol> symbols;
    std::vector<std::uint32_t> weights;
    for (std::size_t stop = 0; stop < stops; ++stop) {
      symbols.push_back(machine.bets[0].paid_spin.reels.sets[0][reel].at(stop));
      weights.push_back(heaviest - static_cast<std::uint32_t>(stop * stop % heaviest));
    }
    machine.bets[0].paid_spin.reels.sets[0][reel] = slot::Strip(symbols, weights);
  };
  lengthen(0, 100'000, 1);
  lengthen(1, 100'000, 40'000);
  lengthen(2, 65'536, 1);
  lengthen(3, 65'535, 1);
  check_kernel_against_rules(slot::FastSlotGame(std::make_shared<slot::Machine>(machine)), {2000});
}

}  // namespace longrun
