#pragma once

#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {

/// Plays a fresh spin by the rules, tumbles and all. Its awards are added to `spin.awards`.
SpinResult play_to_end(const Mode& mode, Spin& spin);

inline SpinResult play_spin(const Mode& mode, const SpinContext& context) {
  Spin spin(context);
  return play_to_end(mode, spin);
}

/// These are its steps: the draws that hold for the whole spin, filling `spin.landed`, and paying one window.
void open_spin(const Mode& mode, Spin& spin);
void land_cells(const Mode& mode, Spin& spin);
void judge_window(const Mode& mode, Spin& spin);

/// What a feature of these spins starts with.
FeatureMemory start_spins(const Mode& mode, Draws& draws);

}  // namespace longrun::slot
