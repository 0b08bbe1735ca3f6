// Games and features in Lua. An item is a round.

#include <string>

#include "bench/cases.hpp"
#include "bench/plain_loops.hpp"
#include "longrun/games/definition.hpp"

namespace longrun::bench {
namespace {

std::function<std::uint64_t()> rounds_of(const GameDefinition& definition, std::uint64_t rounds,
                                         const std::string& bet = "") {
  return [game = definition.rules()->game_for(bet), rounds] {
    return run(*game, {.rounds = rounds, .seed = 1, .threads = 1}).total.rounds;
  };
}

// The feature comes about once in 200 rounds. The baseline is the same game with one turn of a wheel in its place.
void add_scripted_feature(const std::string& name, const std::string& file, double target) {
  const GameDefinition scripted = GameDefinition::load(file);
  GameDefinition plain = scripted;
  plain.set("features.bonus", GameValue::parse(R"({ kind = "wheel", prizes = [{ pay = 10 }] })", name));
  add({.name = name + "/wheel", .work = rounds_of(plain, 4 * default_block_rounds)});
  add({.name = name + "/script",
       .baseline = name + "/wheel",
       .target = target,
       .work = rounds_of(scripted, 4 * default_block_rounds)});
}

void add_line_scripts() {
  GameDefinition paid = GameDefinition::load(BENCH_FOLDER "/slot-tumbling-lines.toml");
  paid.set("script", "paid-spin.lua").remove("tumble");
  add({.name = "paid-spin/script", .baseline = "slot-lines/plain", .target = 0.25, .work = rounds_of(paid, 500'000)});

  GameDefinition salvage = GameDefinition::load("slot-lines");
  salvage.remove("free_spins");
  salvage.remove("claims");
  salvage
      .set("triggers", GameValue::parse(R"([{ symbol = "BEACON", feature = "free", awards = { 3 = 10 } }])", "salvage"))
      .set("features.free.kind", "script")
      .set("features.free.script", BENCH_FOLDER "/salvage.lua");
  add({.name = "salvage/script", .baseline = "slot-lines/plain", .target = 0.7, .work = rounds_of(salvage, 400'000)});
}

// The same bought feature, with its cells in lists and in masks.
void add_bought_cell_multipliers() {
  constexpr std::uint64_t rounds = 2000;
  GameDefinition game = GameDefinition::load(BENCH_FOLDER "/cell-multipliers.toml");
  game.set("bets.buy", GameValue::parse(R"({ cost = 100, feature = "bonus", award = 10 })", "buy"));
  add({.name = "bought-cells/lists", .work = rounds_of(game, rounds, "buy")});
  game.set("features.bonus.script", "cell-masks.lua");
  add({.name = "bought-cells/masks", .baseline = "bought-cells/lists", .work = rounds_of(game, rounds, "buy")});
}

void add_table_scripts() {
  for (const auto& [name, plain] : {std::pair(std::string("baccarat"), &plain_baccarat), {"keno", &plain_keno}}) {
    add({.name = name + "/plain", .work = plain});
    add({.name = name + "/script",
         .baseline = name + "/plain",
         .target = 1,
         .work = rounds_of(GameDefinition::load(name), 10'000'000)});
  }
  constexpr const char* dealt = BENCH_FOLDER "/dealt-three-cards.lua";
  add({.name = "three-cards/unsolved",
       .baseline = "craps/plain",
       .target = 0.01,
       .work = rounds_of(GameDefinition::load(dealt), 200'000)});
  add({.name = "three-cards/exact-command",
       .baseline = "craps/plain",
       .target = 1,
       .work =
           [] {
             run_program({SIMULATE_PATH, "exact", "--game", dealt, "--max-cycle", "1e9", "--threads", "1"});
             return std::uint64_t{3'000'000'000};
           },
       .repetitions = 1});
}

// A slot with a state that it carries, beside the same slot without that key.
void add_carried_state(const std::string& name, const std::string& key, std::string_view value) {
  GameDefinition game = GameDefinition::load("slot-lines");
  add({.name = name + "/without", .work = rounds_of(game, 4 * default_block_rounds)});
  add({.name = name + "/with",
       .baseline = name + "/without",
       .target = 1.0 / 3,
       .work = rounds_of(game.set(key, GameValue::parse(value, name)), 4 * default_block_rounds)});
}

}  // namespace

void add_script_cases() {
  add_carried_state("carried-meter", "meter", R"({ symbol = "BEACON", at = 60, feature = "free_spins", award = 5 })");
  add_carried_state("growing-jackpot", "jackpots.major", R"({ seed = 20, contribution = "1%", must_hit_by = 50 })");
  add({.name = "pass-line/script",
       .baseline = "craps/plain",
       .target = 0.5,
       .work = rounds_of(GameDefinition::load(BENCH_FOLDER "/pass-line.lua"), 20'000'000)});
  add({.name = "refund/carried-script",
       .baseline = "craps/plain",
       .target = 0.5,
       .work = rounds_of(GameDefinition::load(BENCH_FOLDER "/refund.lua"), 20'000'000)});
  add({.name = "baccarat/exact-command",
       .baseline = "craps/plain",
       .target = 1,
       .work =
           [] {
             run_program({SIMULATE_PATH, "exact", "--game", "baccarat", "--bet", "banker"});
             return std::uint64_t{300'000'000};
           },
       .repetitions = 2});
  add_table_scripts();
  add_line_scripts();
  add_bought_cell_multipliers();
  add_scripted_feature("trail", BENCH_FOLDER "/../examples/scripted-slots/trail.toml", 1.0 / 3);
  add_scripted_feature("walking-wild", BENCH_FOLDER "/../examples/scripted-slots/walking-wild.toml", 1.0 / 3);
  add_scripted_feature("cell-multipliers", BENCH_FOLDER "/cell-multipliers.toml", 1.0 / 3);
}

}  // namespace longrun::bench
