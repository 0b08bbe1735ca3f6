// What a slot's readable rules cost wherever no kernel stands in for them, on one thread. An item is a round.

#include <fmt/format.h>

#include "bench/cases.hpp"
#include "games/slot/play/slot_game.hpp"
#include "longrun/games/ruleset.hpp"

namespace longrun::bench {
namespace {

constexpr std::uint64_t rules_rounds = default_block_rounds;

void add_rules_alone(const std::string& name, double target) {
  const auto game = std::dynamic_pointer_cast<const slot::SlotGame>(load_game(name)->game_for(""));
  add({.name = name + "/rules-alone", .baseline = name + "/plain", .target = target, .work = [game] {
         Tally tally = game->empty_tally();
         game->slot::SlotGame::make_kernel(best_isa())->play({.seed = 1}, rules_rounds, tally);
         return rules_rounds;
       }});
}

// The rounds are played on one thread and written on another, so a command is held to one core.
void add_rules_command(const std::string& game, const std::string& name, double target,
                       std::vector<std::string> words) {
  constexpr std::uint64_t command_rounds = 4'000'000;
  words.insert(words.begin(), {"taskset", "--cpu-list", "0", SIMULATE_PATH});
  words.insert(words.end(), {"--game", game, "--rounds", std::to_string(command_rounds), "--seed", "1"});
  add({.name = fmt::format("{}/{}", game, name), .baseline = game + "/plain", .target = target, .work = [words] {
         run_program(words);
         return command_rounds;
       }});
}

}  // namespace

void add_rules_cases() {
  for (const char* game : {"slot-lines", "slot-ways", "slot-anywhere"}) {
    add_rules_alone(game, 0.6);
  }
  add_rules_alone("slot-clusters", 2);
  for (const char* game : {"slot-stepper", "slot-heights", "slot-hold", "slot-expanding"}) {
    add_rules_alone(game, 0);
  }
  add_rules_command("slot-lines", "breakdown-command", 0.4, {"run", "--breakdown"});
  add_rules_command("slot", "rounds-command", 1.0 / 15, {"rounds"});
  add_rules_command("slot-lines", "rounds-command", 0.2, {"rounds"});
  add_rules_command("slot-hold", "rounds-command", 0.2, {"rounds"});
}

}  // namespace longrun::bench
