#include "games/slot/rules/round.hpp"

namespace longrun::slot {

std::uint64_t finish_round(const Machine& machine, const Spin& paid, Draws& draws,
                           const std::function<void(const Spin&)>& watch) {
  const Mode& mode = machine.free ? *machine.free : machine.base;
  return play_free_spins(paid.credits, paid.award, machine.max_win, [&] {
    Spin spin = evaluate_spin(machine, mode, draw_stops(mode, draws.bonus()));
    if (watch) {
      watch(spin);
    }
    return spin;
  });
}

}  // namespace longrun::slot
