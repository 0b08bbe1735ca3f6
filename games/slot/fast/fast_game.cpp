#include "games/slot/fast/fast_game.hpp"

#include "engine/random/draw_layouts.hpp"
#include "games/slot/fast/byte_kernel.hpp"
#include "games/slot/fast/combination_kernel.hpp"
#include "games/slot/fast/lanes/lane_kernel.hpp"
#include "games/slot/fast/round_kernel.hpp"
#include "games/slot/play/reel_draws.hpp"

namespace longrun::slot {
namespace {

KernelMaker prepare_byte_kernels(const SlotGame& game, std::uint32_t cycle) {
  std::vector<SlotRound> rounds;
  for (std::uint32_t draw = 0; draw < cycle; ++draw) {
    PackedDraws stops(std::make_unique<ScriptedDraws>(std::vector{draw}), cycle);
    rounds.push_back(game.play_slot_round(stops));
  }
  return [rounds](Isa isa) { return make_byte_kernel(rounds, isa); };
}

KernelMaker prepare_kernels(const SlotGame& game) {
  if (!game.is_classic()) {
    return [&game](Isa isa) { return lanes::make_lane_kernel(game, isa); };
  }
  if (const std::uint32_t cycle = byte_cycle(game.machine()); cycle > 0) {
    return prepare_byte_kernels(game, cycle);
  }
  return game.counts_combinations() ? prepare_combination_kernels(game) : prepare_round_kernels(game);
}

}  // namespace

std::unique_ptr<Kernel> FastSlotGame::make_kernel(Isa isa) const {
  std::call_once(kernels_prepared_, [this] { kernel_maker_ = prepare_kernels(*this); });
  return kernel_maker_(isa);
}

}  // namespace longrun::slot
