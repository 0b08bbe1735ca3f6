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

// A game with one key changed, beside the game as it is.
void add_variant(const std::string& name, const GameDefinition& game, const std::string& key, const GameValue& value,
                 double target) {
  const auto play = [](const GameDefinition& definition) {
    return [played = definition.rules()->game_for("")] {
      return run(*played, {.rounds = 4 * default_block_rounds, .seed = 1, .threads = 1}).total.rounds;
    };
  };
  add({.name = name + "/without", .work = play(game)});
  add({.name = name + "/with",
       .baseline = name + "/without",
       .target = target,
       .work = play(GameDefinition(game).set(key, value))});
}

void add_variants() {
  const GameDefinition lines = GameDefinition::load(BENCH_FOLDER "/slot-tumbling-lines.toml");
  const auto parsed = [](std::string_view toml) { return GameValue::parse(toml, "variant"); };
  add_variant("one-pattern", lines, "patterns", parsed(R"([{ match = ["RUBY", "JADE", "OPAL", "*", "*"], pay = 10 }])"),
              1.0 / 3);
  add_variant("drawn-multiplier", lines, "multiplier", parsed("{ 1 = 95, 2 = 4, 5 = 1 }"), 1.0 / 3);
  GameValue::Entries values;
  for (int value = 2; value < 302; ++value) {
    values.emplace_back(std::to_string(value), 1);
  }
  add_variant("many-values", GameDefinition::load("slot-anywhere"), "multiplier_symbol.values",
              GameValue::table(values), 1.0 / 3);
  GameDefinition clusters = GameDefinition::load("slot-clusters");
  clusters.remove("triggers");
  clusters.remove("features");
  add_variant("nine-rows", clusters.set("rows", 8), "rows", 9, 1.0 / 3);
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
