#include "games/slot/play/play_spin.hpp"

namespace longrun::slot {

void open_spin(const Mode& mode, Spin& spin) {
  for_each_in_use(mode, [&](const auto& mechanic) { mechanic.open(spin, mode); });
  spin.landed = spin.window.cells();
}

void land_cells(const Mode& mode, Spin& spin) {
  for_each_in_use(mode, [&](const auto& mechanic) { mechanic.land(spin, mode); });
}

void judge_window(const Mode& mode, Spin& spin) {
  spin.covered.reset();
  spin.won = {};
  for_each_in_use(mode, [&](const auto& mechanic) { mechanic.cover(spin, mode); });
  for_each_in_use(mode, [&](const auto& mechanic) { mechanic.pay(spin, mode); });

  // Scatters that are judged on each window go like a win. Otherwise they wait for the last, and stay.
  spin.is_last_window = !mode.tumble.follows(spin);
  if (spin.is_last_window || mode.tumble.counts_each_window) {
    for_each_in_use(mode, [&](const auto& mechanic) { mechanic.count(spin, mode); });
  }
  if (mode.tumble.counts_each_window) {
    spin.is_last_window = !mode.tumble.follows(spin);
  }

  if (spin.is_last_window) {
    for_each_in_use(mode, [&](const auto& mechanic) { mechanic.close(spin, mode); });
  }
  if (spin.observer != nullptr) {
    spin.observer->on_window(spin);
  }
}

SpinResult play_to_end(const Mode& mode, Spin& spin) {
  const std::size_t earlier_awards = spin.awards.size();
  open_spin(mode, spin);
  land_cells(mode, spin);
  judge_window(mode, spin);
  while (!spin.is_last_window) {
    mode.tumble.drop(spin, mode);
    land_cells(mode, spin);
    judge_window(mode, spin);
  }
  if (spin.kept != nullptr && spin.awards.size() > earlier_awards) {
    *spin.kept = spin.landed_window(mode);
  }
  return spin.result();
}

FeatureMemory start_spins(const Mode& mode, Draws& draws) {
  FeatureMemory memory;
  for_each_in_use(mode, [&](const auto& mechanic) { mechanic.start_feature(memory, draws); });
  return memory;
}

}  // namespace longrun::slot
