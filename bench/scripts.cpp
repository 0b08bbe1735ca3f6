// Games and features in Lua. An item is a round.

#include <string>

#include "bench/cases.hpp"
#include "longrun/games/definition.hpp"

namespace longrun::bench {
namespace {

std::function<std::uint64_t()> rounds_of(const GameDefinition& definition, std::uint64_t rounds) {
  return [game = definition.rules()->game_for(""), rounds] {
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

}  // namespace

void add_script_cases() {
  add({.name = "pass-line/script",
       .baseline = "craps/plain",
       .target = 0.5,
       .work = rounds_of(GameDefinition::load(BENCH_FOLDER "/pass-line.lua"), 20'000'000)});
  add({.name = "baccarat/exact-command",
       .baseline = "craps/plain",
       .target = 1,
       .work =
           [] {
             run_program({SIMULATE_PATH, "exact", "--game", "baccarat", "--bet", "banker"});
             return std::uint64_t{300'000'000};
           },
       .repetitions = 2});
  add_scripted_feature("trail", BENCH_FOLDER "/../examples/scripted-slots/trail.toml", 1.0 / 3);
  add_scripted_feature("walking-wild", BENCH_FOLDER "/../examples/scripted-slots/walking-wild.toml", 1.0 / 3);
  add_scripted_feature("cell-multipliers", BENCH_FOLDER "/../examples/scripted-slots/cell-multipliers.toml", 1.0 / 3);
}

}  // namespace longrun::bench
