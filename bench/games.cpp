// The built-in games through the runner, each beside its plain loop. An item is a round.

#include <fmt/format.h>

#include <algorithm>

#include "bench/cases.hpp"
#include "bench/plain_loops.hpp"
#include "bench/plain_slots.hpp"
#include "longrun/games/definition.hpp"
#include "longrun/games/ruleset.hpp"

namespace longrun::bench {
namespace {

struct GameCase {
  std::string game;
  std::function<std::uint64_t()> plain;
  double avx512_target = 0;
  std::uint64_t rounds = 0;
  /// This one is for the best instruction set, whichever that is.
  double target = 0;
  /// It is empty for a built-in game.
  std::string path;
};

// A game is left unsolved, as the commands' peak memory would include the solver's.
std::shared_ptr<const Game> game_named(const std::string& name) { return load_game(name)->game_for(""); }

void add_game(const GameCase& measured) {
  const std::shared_ptr<const Game> game = game_named(measured.path.empty() ? measured.game : measured.path);
  const auto play = [&](Isa isa, unsigned threads) {
    const RunPlan plan{.rounds = measured.rounds * threads, .seed = 1, .threads = threads, .isa = isa};
    return [game, plan] { return run(*game, plan).total.rounds; };
  };
  const auto name = [&](std::string_view variant) { return fmt::format("{}/{}", measured.game, variant); };
  add({.name = name("plain"), .work = measured.plain});
  for (const Isa isa : available_isas()) {
    add({.name = name(isa_name(isa)),
         .baseline = name("plain"),
         .target = std::max(isa == Isa::avx512 ? measured.avx512_target : 0, isa == best_isa() ? measured.target : 0),
         .work = play(isa, 1)});
  }
  for (unsigned threads = 2; threads <= usable_cores(); threads *= 2) {
    add({.name = name(fmt::format("{}-threads", threads)),
         .baseline = name(isa_name(best_isa())),
         .target = threads == 2 ? 1.8 : 0,
         .work = play(best_isa(), threads)});
  }
}

void add_feature_slot(const std::string& name, PlainLoop (*plain)(const Game&), double target,
                      const std::string& path = "") {
  add_game({.game = name,
            .plain = plain(*game_named(path.empty() ? name : path)),
            .rounds = 4 * default_block_rounds,
            .target = target,
            .path = path});
}

std::function<std::uint64_t()> rounds_of(const GameDefinition& definition, const std::string& bet) {
  const std::uint64_t rounds = bet.empty() ? 4 * default_block_rounds : default_block_rounds;
  return [rounds, played = definition.rules()->game_for(bet)] {
    return run(*played, {.rounds = rounds, .seed = 1, .threads = 1}).total.rounds;
  };
}

// A game with some keys changed, beside the game as it is.
void add_variant(const std::string& name, const GameDefinition& game, const GameValue::Entries& keys, double target,
                 const std::string& bet = "") {
  GameDefinition changed = game;
  for (const auto& [key, value] : keys) {
    changed.set(key, value);
  }
  add({.name = name + "/without", .work = rounds_of(game, bet)});
  add({.name = name + "/with", .baseline = name + "/without", .target = target, .work = rounds_of(changed, bet)});
}

GameValue parsed(std::string_view toml) { return GameValue::parse(toml, "variant"); }

// A whole game with more mechanics, and then its bought feature.
void add_mechanics(const std::string& name, const std::string& game, const GameValue::Entries& keys,
                   std::string_view bought) {
  GameDefinition definition = GameDefinition::load(game);
  definition.set("bets.buy", parsed(fmt::format("{{ cost = 100, {} }}", bought)));
  if (game == "slot-hold") {
    definition.set("features.coins.start_cells", 6);
  }
  add_variant(name, definition, keys, 0.5);
  add_variant(name + "-bought", definition, keys, 0, "buy");
}

void add_whole_games() {
  for (const auto& [game, nearest] :
       {std::pair{"slot-collector", "slot-hold"}, {"slot-coins", "slot-hold"}, {"slot-cells", "slot-clusters"}}) {
    const std::string baseline = fmt::format("{}/{}", game, nearest);
    add({.name = baseline, .work = rounds_of(GameDefinition::load(nearest), "")});
    add({.name = fmt::format("{}/whole", game),
         .baseline = baseline,
         .target = 0.5,
         .work = rounds_of(GameDefinition::load(game), "")});
  }
  constexpr std::string_view free_spins = R"(feature = "free", award = 10)";
  const GameValue cash = parsed(R"({ symbol = "COIN", values = { 1 = 12, 2 = 6, 5 = 3, 20 = 1 } })");
  add_mechanics("collector", "slot-hold",
                {{"features.free.wild", parsed(R"({ symbol = "WILD" })")},
                 {"features.free.cash", parsed(R"({ symbol = "J", values = { 1 = 9, 10 = 1 }, collector = "WILD" })")},
                 {"features.free.meter", parsed(R"({ symbol = "WILD", queued = true, levels = [
                     { at = 5, spins = 3, cash_multiplier = 2 }, { at = 10, spins = 3, cash_multiplier = 5 }] })")}},
                free_spins);
  add_mechanics("special-coins", "slot-hold",
                {{"cash", cash},
                 {"features.coins.chance", parsed(R"(["1/13", "1/14", "1/15", "1/16", "1/17"])")},
                 {"features.coins.max_rows", 5},
                 {"features.coins.prizes", parsed(R"([{ pay = 1, weight = 60 }, { pay = 4, weight = 25 },
                     { pay = 1, effect = "double", weight = 4 }, { pay = 1, effect = "collect", weight = 4 },
                     { pay = 1, effect = "add_row", weight = 5 }, { jackpot = "minor" }, { jackpot = "major" }])")}},
                R"(feature = "coins", award = 3)");
  add_mechanics("modifiers", "slot-hold", {{"modifiers", parsed(R"([
                     { kind = "place", chance = "1/30", symbol = "WILD", count = { 2 = 3, 4 = 1 } },
                     { kind = "block", chance = "1/40", symbol = { CROWN = 1, RING = 3 }, size = [2, 2] },
                     { kind = "sync", chance = "1/50", on_reels = [2, 3] },
                     { kind = "replace", chance = "1/50", from = "J", symbol = "A" }])")}},
                free_spins);
  add_mechanics("cell-multipliers", "slot-clusters",
                {{"cell_multipliers", parsed("{ steps = [1, 2, 3, 5, 8], keep = true }")}}, free_spins);
  add_mechanics("top-row", "slot-heights", {{"top_row", parsed(R"({ on_reels = [2, 3, 4, 5], strip = [
                     "A", "PINE", "K", "TEN", "IBEX", "Q", "NINE", "J", "TENT", "EAGLE", "WILD"] })")}},
                free_spins);
}

void add_variants() {
  const GameDefinition lines = GameDefinition::load(BENCH_FOLDER "/slot-tumbling-lines.toml");
  const auto add_key = [](const std::string& name, const GameDefinition& game, const std::string& key,
                          std::string_view value) { add_variant(name, game, {{key, parsed(value)}}, 1.0 / 3); };
  add_key("one-pattern", lines, "patterns", R"([{ match = ["RUBY", "JADE", "OPAL", "*", "*"], pay = 10 }])");
  add_key("common-pattern", lines, "patterns", R"([{ match = ["RUBY", "A", "*", "*", "*"], pay = 1 }])");
  add_key("drawn-multiplier", lines, "multiplier", "{ 1 = 95, 2 = 4, 5 = 1 }");
  add_key("varied-wilds", lines, "wild.multiplier", "{ 1 = 3, 2 = 2, 5 = 1 }");
  add_key("independent", lines, "independent", "true");
  add_key("refills", lines, "tumble.reels",
          R"([["A", "K", "Q", "J"], ["J", "OPAL", "K"], ["Q", "A", "JADE"], ["K", "RUBY"], ["AMBER", "J"]])");
  add_variant("certain-modifier", lines, {{"modifiers", parsed(R"([{ kind = "sync", on_reels = [4, 5] }])")}}, 0);
  GameDefinition ways = GameDefinition::load("slot-heights");
  ways.remove("pays.NINE");
  add_key("splits", ways, "split", R"({ NINE = { symbol = "EAGLE", times = 2 } })");
  GameValue::Entries values;
  for (int value = 2; value < 302; ++value) {
    values.emplace_back(std::to_string(value), 1);
  }
  add_variant("many-values", GameDefinition::load("slot-anywhere"),
              {{"multiplier_symbol.values", GameValue::table(values)}}, 1.0 / 3);
  GameDefinition clusters = GameDefinition::load("slot-clusters");
  clusters.remove("triggers");
  clusters.remove("features");
  add_variant("nine-rows", clusters.set("rows", 8), {{"rows", 9}}, 1.0 / 3);
}

}  // namespace

void add_game_cases() {
  add_game({.game = "slot", .plain = plain_slot, .avx512_target = 60, .rounds = 200'000'000});
  add_game({.game = "slot-lines",
            .plain = plain_slot_lines(*game_named("slot-lines")),
            .avx512_target = 6,
            .rounds = 8'000'000});
  add_game({.game = "slot-ways", .plain = plain_slot_ways(*game_named("slot-ways")), .rounds = 8'000'000});
  add_game({.game = "slot-stepper", .plain = plain_slot_stepper(*game_named("slot-stepper")), .rounds = 30'000'000});
  add_feature_slot("slot-clusters", plain_slot_clusters, 10);
  add_feature_slot("slot-anywhere", plain_slot_anywhere, 6);
  add_feature_slot("slot-heights", plain_slot_heights, 8);
  add_feature_slot("slot-hold", plain_slot_hold, 6);
  add_feature_slot("slot-expanding", plain_slot_expanding, 6);
  add_feature_slot("slot-tumbling-lines", plain_slot_tumbling_lines, 6, BENCH_FOLDER "/slot-tumbling-lines.toml");
  add_variants();
  add_whole_games();
  add_game({.game = "craps", .plain = plain_craps, .avx512_target = 20, .rounds = 40'000'000});
  add_game({.game = "roulette", .plain = plain_roulette, .avx512_target = 4, .rounds = 150'000'000});
  add_game({.game = "blackjack-counting",
            .plain = plain_blackjack,
            .rounds = 8'000'000,
            .target = 3,
            .path = BENCH_FOLDER "/blackjack-counting.toml"});
  for (const auto& [name, target] : {std::pair{"blackjack", 0.0}, {"blackjack-counter", 0.0}, {"video-poker", 1.0}}) {
    add({.name = std::string(name) + "/rounds",
         .baseline = "blackjack-counting/plain",
         .target = target,
         .work = [game = game_named(name)] {
           return run(*game, {.rounds = 4'000'000, .seed = 1, .threads = 1}).total.rounds;
         }});
  }
}

}  // namespace longrun::bench
