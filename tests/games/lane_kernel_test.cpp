// The kernel of slots that are not classic, against the readable rules.

#include <fmt/format.h>

#include <memory>
#include <string>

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
    check_kernel_against_rules(FastSlotGame(machine, bet), {machine->bets[bet].bought ? rounds / 10 : rounds});
  }
}

bool is_played_in_batches(const Machine& machine) {
  return std::ranges::all_of(machine.modes(), [](const Mode* mode) { return lanes::BatchPlayer::covers(*mode); });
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

TEST_CASE("the built-in modern slots get the tally of their rules", "[slot][lanes]") {
  const std::string name = GENERATE("clusters", "anywhere", "heights", "hold", "expanding");
  INFO(name);
  const std::shared_ptr<const Machine> machine = machine_in(*load_game("slot-" + name));
  REQUIRE(is_played_in_batches(*machine));
  check_every_bet(machine, 8000);
  check_kernel_against_rules(FastSlotGame(machine), {1, 15, 33, 64, 1023, 1024, 1025});
}

}  // namespace longrun::slot
