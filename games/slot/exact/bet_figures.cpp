#include "games/slot/exact/bet_figures.hpp"

namespace longrun::slot {

BetFigures solve_bet(const SlotGame& game, const SolveOptions& /*options*/) {
  const Machine& machine = game.machine();
  BetFigures figures{.cap_matters = machine.is_capped()};
  figures.uncapped.features.resize(machine.features.size());
  figures.uncapped.jackpot_wins.resize(machine.jackpots.size());
  return figures;
}

}  // namespace longrun::slot
