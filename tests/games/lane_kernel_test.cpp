// The kernels that play slots in batches, against the readable rules.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <memory>
#include <pcg_random.hpp>
#include <string>
#include <utility>
#include <vector>

#include "games/slot/exact/enumeration/stop_loop.hpp"
#include "games/slot/fast/fast_game.hpp"
#include "games/slot/fast/lanes/batch_player.hpp"
#include "games/slot/slot_rules.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/experiments.hpp"
#include "tests/support/mixed_slots.hpp"

namespace longrun::slot {
namespace {

std::shared_ptr<const Machine> machine_in(const Ruleset& rules) {
  return std::make_shared<const Machine>(game_of(rules)->machine());
}

void check_every_bet(const std::shared_ptr<const Machine>& machine, std::uint64_t rounds) {
  for (std::size_t bet = 0; bet < machine->bets.size(); ++bet) {
    INFO("bet " << machine->bets[bet].name);
    const std::uint64_t length = machine->bets[bet].bought ? rounds / 10 : rounds;
    // The short block leaves lanes unused, and the long one shows any harm that they came to.
    check_kernel_against_rules(FastSlotGame(machine, bet), {length / 4, length});
  }
}

bool is_played_in_batches(const Machine& machine) {
  return std::ranges::all_of(machine.modes(), [](const Mode* mode) { return lanes::BatchPlayer::suits(*mode); });
}

std::shared_ptr<const Machine> machine_of(const std::string& keys) {
  return machine_in(*parse_game("format = 1\ngame = \"slot\"\nbet = 1\n" + keys, "test.toml"));
}

// Symbol k is "Sk". One stop in 12 past the first reel is "W", and symbols come in pairs so that they often join.
std::string random_reels(std::size_t reels, std::size_t stops, std::uint32_t symbols) {
  pcg32 generator(1);
  std::string text = "reels = [";
  for (std::size_t reel = 0; reel < reels; ++reel) {
    text += "[";
    for (std::size_t stop = 0; stop < stops; stop += 2) {
      const std::string symbol = fmt::format("\"S{}\"", stop / 2 < symbols ? stop / 2 : generator(symbols));
      text += fmt::format("{},{},", symbol, reel > 0 && generator(6) == 0 ? "\"W\"" : symbol);
    }
    text += "],";
  }
  return text + "]\n";
}

// Each symbol but the first pays from about `least` on, with a gap.
std::string pays_from(std::size_t least, std::uint32_t symbols) {
  std::string text = "[pays]\n";
  for (std::uint32_t symbol = 1; symbol < symbols; ++symbol) {
    const std::size_t first = least + (symbol % 2);
    text += fmt::format("S{} = {{ {} = {}, {} = 0, {} = 1000 }}\n", symbol, first, symbol, first + 2, first + 3);
  }
  return text;
}

std::string error_of(const Game& game, Kernel& kernel) {
  try {
    play_block(game, kernel, {.seed = 1, .index = 2}, 5000);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

void check_listing(const Mode& mode, std::uint64_t first, std::uint64_t end) {
  const auto sums_of = [&](const std::unique_ptr<StopLoop>& loop) {
    loop->add(first, (first + end) / 2);
    loop->add((first + end) / 2, end);
    // Batches do not say which reels an award's cells are on, and the solver does not use them where that matters.
    StopSums sums = loop->take_sums();
    for (const auto& [listed, weight] : std::exchange(sums.outcomes, {})) {
      SpinOutcome outcome = listed;
      std::ranges::for_each(outcome.awards, [](AwardSize& award) { award.by_reel = {}; });
      sums.outcomes[outcome] += weight;
    }
    return sums;
  };
  const StopSums expected = sums_of(make_rules_stop_loop(mode));
  for (const Isa isa : available_isas()) {
    const StopSums sums = sums_of(make_lane_stop_loop(mode, isa));
    REQUIRE((sums.outcomes == expected.outcomes));
    REQUIRE(std::ranges::equal(sums.wins, expected.wins, [](const auto& ours, const auto& theirs) {
      return ours.first == theirs.first && ours.second.count == theirs.second.count &&
             ours.second.credits == theirs.second.credits;
    }));
  }
}

// Fixes all that is drawn, as a listing does.
Mode with_only_stops_drawn(Mode mode) {
  const auto fix = [](Drawn& drawn) { drawn = Drawn(drawn.largest()); };
  mode.reels = {.sets = {mode.reels.sets.back()}};
  fix(mode.mystery.reveals);
  std::ranges::for_each(mode.heights.by_reel, fix);
  std::ranges::for_each(mode.wilds.list, [&](Wild& wild) { std::ranges::for_each(wild.multipliers, fix); });
  if (mode.expanding_symbol.in_use()) {
    fix(*mode.expanding_symbol.choice);
  }
  mode.multiplier = {};
  mode.sticky_wilds = {};
  mode.tumble.keeps = mode.multiplier_symbol.keeps = false;
  mode.multiplier_symbol.values = Drawn(1);
  return mode;
}

// One reel of one row that tumbles up to `length` times.
std::string long_stack(std::size_t length) {
  return fmt::format("tumble = {{ step = 1 }}\nreels = [[\"B\", \"S\", {}]]\n[pays]\nA = {{ 1 = 1 }}\n",
                     fmt::join(std::vector<std::string>(length, "\"A\""), ","));
}

// The share of a batch of paid spins that is left to the rules.
double share_handed_over(const Mode& mode) {
  const auto player = std::make_unique<lanes::BatchPlayer>(mode, best_isa());
  lanes::BatchSpins& spins = player->spins();
  spins.count = lanes::batch_lanes;
  spins.first_paid_round = 0;
  player->play(RoundDraws(Block{.seed = 1}));
  double handed_over = 0;
  for (std::size_t place = 0; place < spins.recorded_count; ++place) {
    handed_over += spins.details(place).is_handed_over ? 1 : 0;
  }
  return handed_over / lanes::batch_lanes;
}

constexpr const char* five_lines =
    "rows = 3\nlines = [[1,1,1,1,1], [2,2,2,2,2], [3,3,3,3,3], [1,2,3,2,1], [3,2,1,1,2]]\n";

// Each symbol but the first pays more for each longer run.
std::string rising_pays(std::uint32_t symbols) {
  std::string text = "[pays]\n";
  for (std::uint32_t symbol = 1; symbol < symbols; ++symbol) {
    text +=
        fmt::format("S{} = {{ {} = {}, 4 = 3000, 5 = {} }}\n", symbol, 2 + (symbol % 2), 30 * symbol, 9000 * symbol);
  }
  return text;
}

}  // namespace

TEST_CASE("slots that mix the keys get the tally of their rules", "[slot][lanes]") {
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    const std::string file = mixed_slot(seed);
    INFO(file);
    const std::shared_ptr<const Machine> machine = machine_in(*parse_game(file, "mixed.toml"));
    REQUIRE(is_played_in_batches(*machine));
    check_every_bet(machine, 1100);
  }
}

TEST_CASE("slots with modifiers, cash and the like get the tally of their rules", "[slot][lanes]") {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const std::string file = rich_slot(seed);
    INFO(file);
    const std::shared_ptr<const Machine> machine = machine_in(*parse_game(file, "rich.toml"));
    REQUIRE(is_played_in_batches(*machine));
    check_every_bet(machine, 600);
  }
}

TEST_CASE("slots whose levels take over stuck wilds get the tally of their rules", "[slot][lanes]") {
  for (std::uint64_t seed = 100, found = 0; found < 25; ++seed) {
    const std::string file = rich_slot(seed);
    const std::size_t levels = file.find("levels");
    if (levels != std::string::npos && file.find("sticky") < levels) {
      INFO(file);
      check_every_bet(machine_in(*parse_game(file, "rich.toml")), 1500);
      ++found;
    }
  }
}

TEST_CASE("the built-in slots get the tally of their rules", "[slot][lanes]") {
  const std::string name = GENERATE("clusters", "anywhere", "heights", "hold", "expanding");
  INFO(name);
  const std::shared_ptr<const Machine> machine = machine_in(*load_game("slot-" + name));
  REQUIRE(is_played_in_batches(*machine));
  CHECK(share_handed_over(machine->base()) < 0.002);
  check_every_bet(machine, 8000);
  check_kernel_against_rules(FastSlotGame(machine),
                             {1, 15, 33, 64, lanes::batch_lanes - 1, lanes::batch_lanes, lanes::batch_lanes + 1});
}

TEST_CASE("large slots with tumbles get the tally of their rules", "[slot][lanes]") {
  const std::string lines =
      "lines = [[1,1,1,1,1,1,1,1,1,1], [12,11,10,9,8,7,6,5,4,3], [1,1,1,1,2,3,4,5,6,7]]\ndirection = \"both\"\n";
  const std::string keys = GENERATE_COPY(
      "rows = 12\n" + lines + random_reels(10, 5000, 20) + pays_from(2, 20),
      "heights = { 1 = 3000, 5 = 3000, 12 = 1 }\nways = true\n" + random_reels(10, 300, 18) + pays_from(2, 18),
      "rows = 12\npay_anywhere = true\n" + random_reels(10, 300, 30) + pays_from(18, 30),
      "rows = 8\nclusters = true\n" + random_reels(10, 300, 18) + pays_from(5, 18),
      "rows = 8\nclusters = true\n" + random_reels(5, 300, 18) + pays_from(3, 18),
      "rows = 9\nclusters = true\n" + random_reels(5, 300, 12) + pays_from(5, 12),
      "rows = 12\nclusters = true\n" + random_reels(8, 200, 15) + pays_from(5, 15),
      "rows = 12\nclusters = true\n" + random_reels(10, 300, 18) + pays_from(6, 18));
  // The rules play most spins of wilds that draw their multipliers, and batches those of plain ones.
  const std::string multiplier = GENERATE("1", "{ 1 = 5000, 2 = 3, 7 = 1000 }");
  INFO(keys.substr(0, 60) << multiplier);
  const std::shared_ptr<const Machine> machine =
      machine_of("tumble = true\n" + keys + "[wild]\nsymbol = \"W\"\nmultiplier = " + multiplier + "\n");
  const FastSlotGame game(machine);
  check_kernel_against_rules(game, {700});
  CHECK(play_block(game, *game.make_kernel(best_isa()), {}, 700).sums[base_hit_sum].low > 20);
}

TEST_CASE("strips and wins on either side of what bytes hold get the tally of their rules", "[slot][lanes]") {
  const std::string lines = "rows = 3\nlines = [[1,1,1,1], [2,2,2,2], [3,3,3,3], [1,2,3,2], [3,2,1,1]]\n";
  const std::string anywhere = "rows = 5\npay_anywhere = true\n";
  const std::string large_pays = "[pays]\nS0 = { 2 = 255, 3 = 32640, 4 = 65535 }\nS1 = { 3 = 65279, 4 = 70000 }\n";
  const std::string values =
      "[multiplier_symbol]\nsymbol = \"S0\"\nvalues = { 1=1, 2=1, 3=1, 4=1, 5=1, 6=1, 7=1, 8=1, 9=1, 10=1, 11=1, "
      "12=1, 127=1, 128=1, 254=1, 255=1, 256=1 }\n";
  const std::string keys =
      GENERATE_COPY(lines + random_reels(4, 256, 4) + large_pays, lines + random_reels(4, 258, 4) + large_pays,
                    lines + "direction = \"both\"\n" + random_reels(4, 30, 4) + large_pays + "W = { 2 = 300 }\n",
                    anywhere + random_reels(6, 256, 9) + pays_from(8, 9) + values,
                    anywhere + random_reels(6, 100, 24) + pays_from(6, 24));
  INFO(keys.substr(0, 80));
  const std::shared_ptr<const Machine> machine = machine_of("tumble = true\n" + keys + "[wild]\nsymbol = \"W\"\n");
  const FastSlotGame game(machine);
  check_kernel_against_rules(game, {1500});
  CHECK(play_block(game, *game.make_kernel(best_isa()), {}, 1500).sums[base_hit_sum].low > 20);
  check_listing(with_only_stops_drawn(machine->base()), 0, 3000);
}

TEST_CASE("a mechanic that batches do not know sends the rules just the lines on which it can act", "[slot][lanes]") {
  const std::string mechanic =
      GENERATE(as<std::string>(), R"(patterns = [{ match = ["S1", "S2", "S3", "*", "*"], pay = 700 }])",
               R"(patterns = [{ match = ["S0", "S0", "S0", "S4", "*"], any_order = true, pay = 700 }])",
               R"(patterns = [{ match = ["*", "*", "*", "*", "*"], same = [1, 2, 4, 5], pay = 7000 }])",
               R"(groups.low = ["S0", "S1"]
patterns = [{ match = ["low", "*", "low", "*", "low"], same = [1, 3, 5], pay = 700 }])");
  INFO(mechanic);
  const std::shared_ptr<const Machine> machine =
      machine_of("tumble = true\n" + mechanic + "\n" + five_lines + random_reels(5, 60, 9) + rising_pays(9) + R"([wild]
symbol = "W"
[[triggers]]
symbol = "S0"
feature = "free"
awards = { 5 = 6 }
[features.free]
kind = "spins"
tumble = { step = 1, keep = true }
)");
  CHECK(share_handed_over(machine->base()) < 0.005);
  check_every_bet(machine, 4000);
  check_listing(with_only_stops_drawn(machine->base()), 1000, 9000);
}

TEST_CASE("a mechanic that does not say when it acts is left to the rules", "[slot][lanes]") {
  Mode mode = machine_in(*load_game("slot-hold"))->base();
  mode.script = machine_in(*load_game(LONGRUN_SOURCE_DIR "/examples/scripted-slots/trail.toml"))
                    ->features.front()
                    .script_mode()
                    ->script;
  CHECK_FALSE(lanes::BatchPlayer::suits(mode));
}

TEST_CASE("batches apply a multiplier that all the wilds share", "[slot][lanes]") {
  const std::string method = GENERATE_COPY(as<std::string>(), five_lines, "rows = 3\nways = true\n",
                                           five_lines + std::string("direction = \"both\"\n"));
  const std::string combine = GENERATE("largest", "product", "sum");
  const std::uint32_t symbols = GENERATE(8U, 20U);
  INFO(method << combine << ", " << symbols << " symbols");
  const std::shared_ptr<const Machine> machine =
      machine_of(fmt::format("tumble = true\nwild_combine = \"{}\"\n{}{}{}[wild]\nsymbol = \"W\"\nmultiplier = 3\n",
                             combine, method, random_reels(5, 80, symbols), rising_pays(symbols)));
  CHECK(share_handed_over(machine->base()) == 0);
  check_every_bet(machine, 1500);
  check_listing(machine->base(), 500'000, 503'000);
}

TEST_CASE("batches keep the spins whose wilds differ, draw their multipliers or stick", "[slot][lanes]") {
  const std::string method =
      GENERATE_COPY(as<std::string>(), five_lines, five_lines + std::string("direction = 'both'\n"),
                    "rows = 3\nways = true\n", "rows = 9\nclusters = true\n");
  const std::string wild =
      GENERATE("multiplier = [1, 2, 3, 4, 5]", "multiplier = 2, except = ['S2', 'S3']", "except = ['S1']",
               "multiplier = { 1 = 2, 2 = 1, 255 = 1 }", "multiplier = { 2 = 1, 3 = 1 }, expand = true");
  const std::string combine = GENERATE("largest", "sum", "product");
  if (combine == "product" && method.starts_with("rows = 9")) {
    // The product of a cluster's wilds passes the limit on a win.
    return;
  }
  INFO(method << wild << ", " << combine);
  const std::shared_ptr<const Machine> machine = machine_of(fmt::format(
      "wild_combine = '{0}'\nwild = {{ symbol = 'W', {1} }}\nbets.buy = {{ cost = 9, feature = 'free', award = 4 }}\n"
      "features.free = {{ kind = 'spins', wild = {{ symbol = 'W', sticky = true, {1} }} }}\n{2}{3}{4}",
      combine, wild, method, random_reels(5, 80, 8), rising_pays(8)));
  CHECK(share_handed_over(machine->base()) == 0);
  check_every_bet(machine, 600);
  check_listing(with_only_stops_drawn(machine->base()), 500'000, 501'000);
}

TEST_CASE("vectors join the multipliers of wilds on lines, on either side of what a byte holds", "[slot][lanes]") {
  const std::string multiplier = GENERATE("{ 1 = 1, 15 = 1, 16 = 1, 17 = 1 }", "{ 2 = 1, 127 = 1, 128 = 1, 254 = 1 }",
                                          "[1, 300, 2, 255, 1]", "16", "255", "256");
  const std::string combine = GENERATE("largest", "sum", "product");
  const std::string second =
      GENERATE_COPY(as<std::string>(), "", ", { symbol = 'S0', except = ['S2'], multiplier = 3 }");
  INFO(multiplier << ", " << combine << second);
  const std::shared_ptr<const Machine> machine = machine_of(fmt::format(
      "tumble = true\ndirection = 'both'\nwild_combine = '{}'\nwild = [{{ symbol = 'W', multiplier = {} }}{}]\n{}{}"
      "pays = {{ S1 = {{ 2 = 1, 4 = 300 }}, S2 = {{ 3 = 7, 5 = 70000 }}, S3 = {{ 4 = 2 }} }}\n",
      combine, multiplier, second, five_lines, random_reels(5, 80, 8)));
  CHECK(lanes::Layout(machine->base()).pays_runs);
  check_every_bet(machine, 1000);
  check_listing(with_only_stops_drawn(machine->base()), 500'000, 501'000);
}

TEST_CASE("a wild's rare large multiplier hands over only the spins that draw it", "[slot][lanes]") {
  const std::string method = GENERATE_COPY(as<std::string>(), five_lines, five_lines + std::string("tumble = true\n"),
                                           "rows = 3\nways = true\n", "rows = 5\nclusters = true\n");
  const std::string wild = GENERATE("", ", expand = true");
  INFO(method << wild);
  const std::shared_ptr<const Machine> machine = machine_of(fmt::format(
      "wild_combine = 'largest'\nwild = {{ symbol = 'W', {0}{1} }}\nbets.buy = {{ cost = 9, feature = 'free', award = "
      "4 }}\n"
      "features.free = {{ kind = 'spins', tumble = false, wild = {{ symbol = 'W', sticky = true, {0}{1} }} "
      "}}\n{2}{3}{4}",
      "multiplier = { 2 = 200, 254 = 1, 255 = 1, 500 = 1 }", wild, method, random_reels(5, 80, 8), rising_pays(8)));
  CHECK(share_handed_over(machine->base()) < 0.03);
  check_every_bet(machine, 2000);
}

TEST_CASE("a pay with many decimals hands over no spins", "[slot][lanes]") {
  const std::shared_ptr<const Machine> machine =
      machine_of(fmt::format("wild.symbol = 'W'\n{}{}pays = {{ S1 = {{ 3 = 5.0001, 4 = 20 }}, S2 = {{ 3 = 9 }} }}\n",
                             five_lines, random_reels(5, 60, 4)));
  CHECK(share_handed_over(machine->base()) == 0);
  check_every_bet(machine, 2000);
}

TEST_CASE("free spins may have fewer reels than the paid spin", "[slot][lanes]") {
  check_every_bet(machine_of("rows = 3\nways = true\nwild.symbol = 'W'\n" + random_reels(5, 30, 4) + R"(
pays = { S1 = { 2 = 1, 4 = 9 }, S2 = { 5 = 50 } }
bets.buy = { cost = 10, feature = "free", award = 6 }
[features.free]
kind = "spins"
pays = { S1 = { 2 = 1 }, S2 = { 3 = 50 } }
)" + random_reels(3, 30, 4)),
                  2000);
}

TEST_CASE("batches leave just the lines that start with paying wilds to the rules", "[slot][lanes]") {
  const std::string direction = GENERATE("left", "both");
  const std::string wild = GENERATE("multiplier = 1", "multiplier = 3", "expand = true");
  const std::string wild_pays =
      GENERATE("", "W = { 1 = 1, 3 = 4000 }", "W = { 2 = 90, 5 = 20000 }", "W = { 4 = 9500 }");
  const std::uint32_t symbols = wild == "multiplier = 3" ? 20 : 5;
  INFO(direction << ", " << wild << ", " << wild_pays);
  // The first reel is given wilds too.
  std::string reels = random_reels(5, 60, symbols);
  reels.insert(reels.find('"'), R"("W", "W", "W", "S1", "S2", "W", )");
  const std::shared_ptr<const Machine> machine = machine_of(
      fmt::format("tumble = {}\nwild_combine = 'largest'\ndirection = '{}'\n{}{}{}{}\n[wild]\nsymbol = 'W'\n{}\n",
                  wild != "expand = true", direction, five_lines, reels, rising_pays(symbols), wild_pays, wild));
  CHECK(share_handed_over(machine->base()) < 0.1);
  check_every_bet(machine, 1500);
  check_listing(machine->base(), 0, 2000);
}

TEST_CASE("other symbols' wins may take multiplier symbols out of the window", "[slot][lanes]") {
  const std::string taker = GENERATE("patterns = [{ match = ['S0', 'S1', '*', '*', '*'], pay = 7 }]\nwild.symbol = 'W'",
                                     "wild = { symbol = 'W', expand = true }");
  INFO(taker);
  check_every_bet(machine_of(fmt::format("tumble = true\n{}\nmultiplier_symbol.symbol = 'S0'\n"
                                         "multiplier_symbol.values = {{ 2 = 1, 3 = 1, 50 = 1 }}\n{}{}{}",
                                         taker, five_lines, random_reels(5, 60, 9), rising_pays(9))),
                  2000);
}

TEST_CASE("a pattern is found on any of many lines, and under expanding wilds", "[slot][lanes]") {
  std::vector<std::string> lines(70);
  for (std::size_t line = 0; line < lines.size(); ++line) {
    lines[line] = fmt::format("[{}, {}, {}]", 1 + (line % 5), 1 + (line / 5 % 5), 1 + (line / 25));
  }
  const std::shared_ptr<const Machine> machine = machine_of(
      fmt::format("rows = 5\nlines = [{}]\n{}wild = {{ symbol = 'W', expand = {} }}\npays = {{ S1 = {{ 3 = 5 }} }}\n"
                  "patterns = [{{ match = ['S2', 'S3', 'S3'], any_order = {}, pay = 9 }}]\n",
                  fmt::join(lines, ", "), random_reels(3, 200, 12), GENERATE(false, true), GENERATE(false, true)));
  CHECK(share_handed_over(machine->base()) == 0);
  check_every_bet(machine, 1500);
}

TEST_CASE("a multiplier symbol may have any number of values", "[slot][lanes]") {
  std::string values;
  for (int value = 2; value < 600; ++value) {
    values += fmt::format("{}{} = {}", values.empty() ? "" : ", ", value, value);
  }
  const std::shared_ptr<const Machine> machine =
      machine_of("tumble = true\nrows = 5\npay_anywhere = true\n" + random_reels(6, 100, 9) + pays_from(8, 9) +
                 "[multiplier_symbol]\nsymbol = \"S0\"\nvalues = { " + values + " }\n");
  CHECK(share_handed_over(machine->base()) == 0);
  check_every_bet(machine, 2000);
}

TEST_CASE("a table of few windows and a wheel of free spins get the tally of their rules", "[slot][lanes]") {
  const std::string keys = "max_win = 400\nrows = 2\nlines = [[1,1,1], [2,2,2]]\n" + random_reels(3, 24, 5) + R"(
wild = { symbol = "W", multiplier = 2 }
pays = { S1 = { 2 = 2, 3 = 30 }, S2 = { 3 = 50 } }
patterns = [{ match = ["S3", "*", "*"], any_order = true, pay = 1 }]
triggers = [{ symbol = "S0", feature = "wheel", awards = { 3 = 2 } }]
bets.buy = { cost = 10, feature = "wheel", award = 1 }
[features.wheel]
kind = "wheel"
prizes = [{ pay = 5 }, { feature = "free", award = 4 }, { feature = "tumbling", award = 3 }]
[features.free]
kind = "spins"
triggers = [{ symbol = "S0", feature = "free", awards = { 4 = 2 } }]
[features.tumbling]
kind = "spins"
tumble = { step = 1, keep = true }
triggers = [{ symbol = "S0", feature = "wheel", awards = { 4 = 1 } }]
)";
  const std::shared_ptr<const Machine> machine = machine_of(keys);
  REQUIRE(std::make_unique<lanes::BatchPlayer>(machine->base(), best_isa())->table().has_value());
  check_every_bet(machine, 5000);
}

TEST_CASE("a slot that cannot lose gets the tally of its rules", "[slot][lanes]") {
  check_every_bet(machine_of("reels = [['A', 'B'], ['A', 'B']]\nweights = [[300, 1], [1, 300]]\n"
                             "pays = { A = { 1 = 1, 2 = 5 }, B = { 1 = 2 } }\n"),
                  3000);
}

TEST_CASE("a kernel lists the wins of the rules, from any round on", "[slot][lanes]") {
  const std::string name = GENERATE("slot", "slot-lines", "slot-stepper", "slot-hold", "slot-anywhere");
  INFO(name);
  const FastSlotGame game(machine_in(*load_game(name)));
  const Block block{.seed = 3, .index = 1};
  const std::unique_ptr<Draws> draws = game.block_draws(block);
  std::vector<Credits> expected(6000);
  for (Credits& win : expected) {
    win = game.play(*draws).win;
    draws->end_round();
  }
  for (const Isa isa : available_isas()) {
    const std::unique_ptr<WinKernel> kernel = game.make_win_kernel(isa);
    for (const auto [first, end] : {std::array{0, 1}, {1, 2500}, {2500, 6000}, {700, 3000}, {5, 5}}) {
      std::vector<Credits> wins(static_cast<std::size_t>(end - first), 1);
      kernel->list_wins(block, static_cast<std::uint64_t>(first), wins);
      REQUIRE(wins == std::vector(expected.begin() + first, expected.begin() + end));
    }
  }
}

TEST_CASE("features that are played side by side get the tally of their rules", "[slot][lanes]") {
  const std::string feature = GENERATE(as<std::string>(), R"(kind = "spins"
max_spins = 7
tumble = { step = 1, keep = true }
triggers = [{ symbol = "S0", feature = "bonus", awards = { 3 = 2 } }])",
                                       R"(kind = "spins"
wild = { symbol = "W", sticky = true, multiplier = { 1 = 3, 2 = 1 } }
expanding_symbol = { S1 = 1, S2 = 3 })",
                                       R"(kind = "hold"
chance = "1/5000"
prizes = [{ pay = 1, weight = 9000 }, { jackpot = "top", weight = 1000 }])",
                                       R"(kind = "hold"
chance = "1/4"
full_pay = 100
prizes = [{ pay = 9, weight = 30 }, { jackpot = "top", weight = 3 }, { feature = "bonus", award = 1 }])");
  INFO(feature);
  check_every_bet(
      machine_of("max_win = 300\nrows = 2\nlines = [[1,1,1], [2,2,2], [1,2,1]]\n" + random_reels(3, 24, 4) + R"(
[pays]
S1 = { 2 = 2, 3 = 30 }
S2 = { 3 = 50 }
[wild]
symbol = "W"
[[triggers]]
symbol = "S0"
feature = "bonus"
awards = { 3 = 3, 5 = 256 }
[bets.buy]
cost = 10
feature = "bonus"
award = 4
[features.bonus]
)" + feature + (feature.find("hold") != std::string::npos ? "\nstart_cells = 2\n[jackpots.top]\nseed = 120\n" : "\n")),
      2500);
}

TEST_CASE("holds whose prizes land are played side by side", "[slot][lanes]") {
  const std::string cash = GENERATE("", "cash = { symbol = 'S0', values = { 1 = 3, 7 = 1 } }");
  const std::string chance = GENERATE("'1/7'", "['1/5', '2/9', '1/5000']");
  const std::string effects = GENERATE(as<std::string>(), "]", R"(, { pay = 1, effect = "double", weight = 3 },
{ pay = 2, effect = "collect", weight = 2 }, { effect = "add_row", pay = 1, weight = 4 }]
max_rows = 4)");
  INFO(cash << chance << effects);
  check_every_bet(machine_of(fmt::format(R"(max_win = 3000
rows = [2, 3, 2]
ways = true
{}{}
pays = {{ S1 = {{ 3 = 30 }} }}
wild.symbol = "W"
triggers = [{{ symbol = "S0", feature = "coins", awards = {{ 3 = 3 }} }}]
bets.buy = {{ cost = 10, feature = "coins", award = 2 }}
jackpots.top.seed = 120
[features.coins]
kind = "hold"
start_cells = 2
full_pay = 100
chance = {}
prizes = [{{ pay = 3, weight = 30 }}, {{ jackpot = "top", pay = 1 }}, {{ feature = "coins", award = 1 }}{}
)",
                                         random_reels(3, 24, 4), cash, chance, effects)),
                  2500);
}

TEST_CASE("plays go from one level's batch to another's", "[slot][lanes]") {
  const std::string kept = GENERATE("wild = { symbol = 'W', sticky = true, multiplier = { 1 = 3, 2 = 1 } }",
                                    "tumble = { step = 1, keep = true }", "expanding_symbol = { S1 = 1, S2 = 3 }",
                                    "cell_multipliers = { steps = [1, 2, 3], keep = true }");
  const std::string last = GENERATE("multiplier = 5", "wild = { symbol = 'W', multiplier = 9 }", "rows = 3");
  const bool is_queued = GENERATE(false, true);
  INFO(kept << ", " << last << ", " << is_queued);
  check_every_bet(machine_of(fmt::format(R"(rows = 2
lines = [[1,1,1], [2,2,2], [1,2,1]]
{}
pays = {{ S1 = {{ 2 = 2, 3 = 30 }}, S2 = {{ 3 = 50 }} }}
wild.symbol = "W"
triggers = [{{ symbol = "S0", feature = "wheel", awards = {{ 3 = 1 }} }}]
bets.buy = {{ cost = 10, feature = "free", award = 4 }}
features.wheel = {{ kind = "wheel", prizes = [{{ pay = 5 }}, {{ feature = "free", award = 3 }}] }}
[features.free]
kind = "spins"
max_spins = 9
cash = {{ symbol = "S3", values = {{ 1 = 3, 7 = 1 }}, collector = "W" }}
{}
[features.free.meter]
symbol = "S0"
queued = {}
levels = [{{ at = 2, spins = 2, cash_multiplier = 2 }}, {{ at = 3 }}, {{ at = 7, spins = 4, {} }}]
)",
                                         random_reels(3, 24, 4), kept, is_queued, last)),
                  2000);
}

TEST_CASE("a wild stays stuck at a level whose reel does not have it", "[slot][lanes]") {
  const std::string second_reel = GENERATE(R"(["A", "B", "S", "W"])", R"(["A", "B", "S"])");
  check_every_bet(machine_of(fmt::format(R"(rows = 1
reels = [["A", "B", "S"], ["A", "B", "S"], ["A", "B", "S"]]
pays = {{ A = {{ 3 = 5 }}, B = {{ 3 = 7 }} }}
triggers = [{{ symbol = "S", feature = "free", awards = {{ 2 = 6 }} }}]
[features.free]
kind = "spins"
wild = {{ symbol = "W", sticky = true }}
reels = [["A", "B", "S", "W"], ["A", "B", "S", "W"], ["A", "B", "S"]]
meter = {{ symbol = "S", levels = [{{ at = 1, reels = [["A", "B", "S"], {}, ["A", "B", "S"]] }}] }}
)",
                                         second_reel)),
                  500);
}

TEST_CASE("a level with stuck wilds shows nothing below its shorter reels", "[slot][lanes]") {
  const std::string window = GENERATE("rows = [1, 2, 1]", "top_row = { strip = ['A', 'W', 'B'], on_reels = [2] }");
  check_every_bet(machine_of(R"(ways = true
reels = [["A", "B", "S"], ["A", "B", "S", "W"], ["A", "B", "S"]]
pays = { A = { 3 = 5 }, B = { 3 = 7 } }
bets.buy = { cost = 10, feature = "free", award = 6 }
[features.free]
kind = "spins"
wild = { symbol = "W", sticky = true }
meter = { symbol = "S", levels = [{ at = 2 }] }
)" + window),
                  2000);
}

TEST_CASE("a sync copies a stuck wild at a level that has it only in the top row", "[slot][lanes]") {
  check_every_bet(machine_of(R"(rows = 1
ways = true
reels = [["A", "B", "S"], ["A", "B", "S"], ["A", "B", "S"]]
pays = { A = { 3 = 5 }, B = { 3 = 7 } }
triggers = [{ symbol = "S", feature = "free", awards = { 2 = 6 } }]
[features.free]
kind = "spins"
wild = { symbol = "W", sticky = true }
top_row = { strip = ["A", "W", "B"], on_reels = [2] }
reels = [["A", "B", "S"], ["A", "B", "S", "W"], ["A", "B", "S"]]
scatter = { symbol = "W", pays = { 2 = 1, 3 = 5 } }
meter.symbol = "S"
[[features.free.meter.levels]]
at = 2
reels = [["A", "B", "S"], ["A", "B", "S"], ["A", "B", "S"]]
modifiers = [{ kind = "sync", chance = "1/2", on_reels = [2, 3] }]
)"),
                  2000);
}

TEST_CASE("patterns in any order may show on most lines, and take their own cells", "[slot][lanes]") {
  const std::string keys = GENERATE("tumble = false", "tumble = true", "tumble = true\ndirection = 'both'");
  const std::string wild = GENERATE("1", "{ 1 = 1, 3 = 1 }");
  INFO(keys << ", " << wild);
  const std::shared_ptr<const Machine> machine = machine_of(
      fmt::format("{}\nwild = {{ symbol = 'W', multiplier = {} }}\ngroups.low = ['S0', 'S1']\n"
                  "patterns = [{{ match = ['low', 'S2', 'S2', '*', '*'], any_order = true, pay = 45 }}]\n{}{}{}",
                  keys, wild, five_lines, random_reels(5, 60, 9), rising_pays(9)));
  check_every_bet(machine, 1000);
  check_listing(with_only_stops_drawn(machine->base()), 1000, 2000);
}

TEST_CASE("independent cells draw from short and long ranges", "[slot][lanes]") {
  // The second range rejects one try in 17, and the third takes 32 bits.
  const std::size_t stops = GENERATE(60U, 3856U, 5000U);
  INFO(stops);
  check_every_bet(machine_of("independent = true\ntumble = true\nrows = 7\nclusters = true\nwild.symbol = 'W'\n" +
                             random_reels(6, stops, 7) + pays_from(5, 7)),
                  300);
}

TEST_CASE("values and counts that bytes cannot hold get the tally of their rules", "[slot][lanes]") {
  std::vector<std::string> entries;
  for (int value = 2; value < 300; ++value) {
    entries.push_back(fmt::format("{} = 1", value));
  }
  const std::string many = fmt::format("{{ {} }}", fmt::join(entries, ", "));
  const std::string keys =
      GENERATE_COPY("cash = { symbol = 'S0', collector = 'S1', values = " + many + " }\nwild.symbol = 'W'",
                    "multiplier_symbol = { symbol = 'S0', values = " + many +
                        " }\nwild = { symbol = 'W', multiplier = { 1 = 1, 2 = 1 } }",
                    "cash = { symbol = 'S0', collector = 'S1', values = { 1 = 1, 2 = 1 } }\n"
                    "wild = { symbol = 'W', multiplier = " +
                        many + " }",
                    std::string("split.S0 = { symbol = 'S1', times = 80 }\nwild = { symbol = 'W', multiplier = 2 }"));
  INFO(keys.substr(0, 40));
  check_every_bet(machine_of("tumble = true\nrows = 4\nways = true\n" + keys + "\n" + random_reels(4, 300, 14) +
                             "pays = { S1 = { 3 = 1 }, S2 = { 2 = 1, 4 = 5 } }\n"),
                  1500);
}

TEST_CASE("what a batch has no room for is played by the rules", "[slot][lanes]") {
  const std::string trigger = "[[triggers]]\nsymbol = \"S\"\nfeature = \"free\"\nawards = { 1 = 3 }\n";
  const std::shared_ptr<const Machine> stacked =
      machine_of(long_stack(100) + trigger + "[features.free]\nkind = \"spins\"\ntumble = { step = 1, keep = true }\n");
  check_kernel_against_rules(FastSlotGame(stacked), {500});
  check_listing(stacked->base(), 0, 102);

  // Each spin awards one more, and the rules must play the wilds that stick with their values.
  check_kernel_against_rules(FastSlotGame(machine_of(R"(reels = [["S", "A"], ["A", "A", "B"], ["A", "B"]]
[pays]
A = { 2 = 1, 3 = 5 }
[[triggers]]
symbol = "S"
feature = "free"
awards = { 1 = 1 }
[features.free]
kind = "spins"
max_spins = 90
reels = [["A"], ["A", "B", "B", "B", "B", "B", "B", "B", "W"], ["A", "B"]]
wild = { symbol = "W", sticky = true, multiplier = { 2 = 1, 3 = 1 } }
triggers = [{ symbol = "A", on_reels = [1], feature = "free", awards = { 1 = 1 } }]
)")),
                             {50});
}

TEST_CASE("a kernel names the same round as the rules when one passes a limit", "[slot][lanes]") {
  const std::string huge = R"(tumble = { step = 1000000 }
multiplier = { 1 = 200, 1000000 = 1 }
reels = [["B", "A", "A", "A"]]
[pays]
A = { 1 = 1000000 }
)";
  const FastSlotGame game(machine_of(GENERATE_COPY(long_stack(1010), huge)));
  const std::string expected = error_of(game, *game.SlotGame::make_kernel(best_isa()));
  REQUIRE(expected.starts_with("in round 52"));
  for (const Isa isa : available_isas()) {
    CHECK(error_of(game, *game.make_kernel(isa)) == expected);
  }
}

TEST_CASE("a listing in batches has the sums of the rules", "[slot][lanes]") {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const std::string file = mixed_slot(seed);
    INFO(file);
    const std::shared_ptr<const Machine> machine = machine_in(*parse_game(file, "mixed.toml"));
    for (const Mode* mode : machine->modes()) {
      const Mode fixed = with_only_stops_drawn(*mode);
      std::uint64_t windows = 1;
      std::ranges::for_each(fixed.reels.sets.front(), [&](const Strip& strip) { windows *= strip.size(); });
      check_listing(fixed, windows / 7, std::min(windows, (windows / 7) + 3000));
    }
  }
  check_listing(machine_in(*load_game("slot-expanding"))->base(), 1'000'003, 1'040'000);
}

}  // namespace longrun::slot
