#include "games/slot/fast/kernels.hpp"

#include "engine/random/draw_layouts.hpp"
#include "engine/random/rejection.hpp"
#include "games/slot/fast/byte_kernel.hpp"
#include "games/slot/fast/combination_kernel.hpp"
#include "games/slot/fast/reel_draws.hpp"
#include "games/slot/fast/round_kernel.hpp"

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

KernelMaker prepare_byte_kernels(const SlotGame& game, std::uint32_t cycle) {
  std::vector<Round> rounds;
  for (std::uint32_t draw = 0; draw < cycle; ++draw) {
    PackedDraws stops(std::make_unique<ScriptedDraws>(std::vector{draw}), cycle);
    rounds.push_back(game.play(stops));
  }
  return [rounds](Isa isa) { return make_byte_kernel(rounds, isa); };
}

}  // namespace

std::unique_ptr<Draws> make_slot_draws(const Machine& machine, Block block) {
  if (const std::uint32_t cycle = byte_cycle(machine); cycle > 0) {
    return std::make_unique<PackedDraws>(std::make_unique<StreamDraws>(Stream(block)), cycle);
  }
  return make_reel_draws(block, machine.reel_count());
}

KernelMaker prepare_kernels(const SlotGame& game) {
  if (const std::uint32_t cycle = byte_cycle(game.machine()); cycle > 0) {
    return prepare_byte_kernels(game, cycle);
  }
  return game.counts_combinations() ? prepare_combination_kernels(game) : prepare_round_kernels(game);
}

}  // namespace longrun::slot
