#include "games/slot/kernel/kernels.hpp"

#include "engine/src/draw_layouts.hpp"
#include "engine/src/rejection.hpp"
#include "games/slot/kernel/byte_kernel.hpp"

namespace longrun::slot {
namespace {

// The cycle of a game whose whole round fits in one byte, or else 0.
std::uint32_t byte_cycle(const Machine& machine) {
  std::uint64_t cycle = machine.free ? 0 : 1;
  for (const Strip& strip : machine.base.reels) {
    cycle = cycle * strip.total_weight() <= byte_values ? cycle * strip.total_weight() : 0;
  }
  return static_cast<std::uint32_t>(cycle);
}

}  // namespace

std::unique_ptr<Draws> make_slot_draws(const Machine& machine, Block block) {
  auto draws = std::make_unique<StreamDraws>(Stream(block));
  if (const std::uint32_t cycle = byte_cycle(machine); cycle > 0) {
    return std::make_unique<PackedDraws>(std::move(draws), cycle);
  }
  return draws;
}

std::unique_ptr<Kernel> make_slot_kernel(const SlotGame& game, Isa isa) {
  const std::uint32_t cycle = byte_cycle(game.machine());
  if (cycle == 0) {
    return make_rules_kernel(game);
  }
  std::vector<Round> rounds;
  for (std::uint32_t draw = 0; draw < cycle; ++draw) {
    PackedDraws stops(std::make_unique<ScriptedDraws>(std::vector{draw}), cycle);
    rounds.push_back(game.play(stops));
  }
  return make_byte_kernel(rounds, isa);
}

}  // namespace longrun::slot
