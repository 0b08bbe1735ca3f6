#include "games/slot/mechanics/independent_cells.hpp"

#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {

void IndependentCells::read(const ModeKeys& keys, const Mode& /*mode*/) {
  const FileValue* value = keys.find("independent");
  is_on = value != nullptr && value->truth();
}

std::string IndependentCells::words(const MachineWords& /*wording*/, const Mode& mode) {
  return std::string("Each cell is drawn by itself from its reel's stops") +
         (mode.tumble.in_use() ? ", and so is each that tumbles in\n" : "\n");
}

void IndependentCells::fill(Spin& spin, const Mode& mode) {
  const bool refills = spin.tumbles > 0 && mode.refills.in_use();
  const std::vector<Strip>& strips = refills ? mode.refills.strips : mode.reels.sets[spin.reel_set];
  for (const std::size_t cell : spin.landed - spin.window.top_row()) {
    const Strip& strip = strips[reel_of(cell)];
    spin.window.set_symbol(cell, strip.symbols()[strip.draw_stop(spin.draws)]);
  }
}

}  // namespace longrun::slot
