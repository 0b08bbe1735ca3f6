#include "games/slot/slot_game.hpp"

#include <algorithm>

#include "games/slot/fast/kernels.hpp"
#include "games/slot/rules/round.hpp"

namespace longrun::slot {

std::size_t bucket_of(std::uint64_t credits, std::uint64_t bet) {
  return credits == 0 ? 0
                      : 1 + static_cast<std::size_t>(std::ranges::upper_bound(bucket_edges, credits / bet) -
                                                     bucket_edges.begin());
}

SlotGame::SlotGame(Machine machine) : machine_(std::move(machine)) {
  if (machine_.pays_ways()) {
    return;
  }
  base_automaton_ = make_line_automaton(machine_, machine_.base);
  if (machine_.free) {
    free_automaton_ = make_line_automaton(machine_, *machine_.free);
  }
  counts_combinations_ = base_automaton_ && machine_.lines.size() == 1 && !machine_.base.scatter && !machine_.free;
}

const LineAutomaton* SlotGame::automaton(const Mode& mode) const {
  const std::optional<LineAutomaton>& automaton = &mode == &machine_.base ? base_automaton_ : free_automaton_;
  return automaton ? &*automaton : nullptr;
}

std::size_t SlotGame::outcome_count() const {
  return counts_combinations_ ? automaton(machine_.base)->combinations.size() : bucket_count;
}

Round SlotGame::play(Draws& draws) const {
  const Spin paid = evaluate_spin(machine_, machine_.base, draw_stops(machine_.base, draws));
  Round round{.win = finish_round(machine_, paid, draws)};
  round.counters[base_hit_counter] = paid.credits > 0 ? 1 : 0;
  round.counters[feature_counter] = paid.award > 0 && paid.credits < machine_.max_win ? 1 : 0;
  if (counts_combinations_) {
    const std::vector<Combination>& combinations = automaton(machine_.base)->combinations;
    const Combination won = paid.wins.empty() ? Combination() : paid.wins.front().combination;
    round.outcome = static_cast<std::size_t>(std::ranges::lower_bound(combinations, won) - combinations.begin());
  } else {
    round.outcome = bucket_of(round.win, machine_.bet);
  }
  return round;
}

std::unique_ptr<Draws> SlotGame::block_draws(Block block) const { return make_slot_draws(machine_, block); }

std::unique_ptr<Kernel> SlotGame::make_kernel(Isa isa) const {
  std::call_once(kernels_prepared_, [this] { kernel_maker_ = prepare_kernels(*this); });
  return kernel_maker_(isa);
}

}  // namespace longrun::slot
