#pragma once

#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {

/// Plays a spin by the readable rules, tumbles and all. Its awards are added to `context.awards`.
SpinResult play_spin(const Mode& mode, const SpinContext& context);

/// These are its steps: the draws that hold for the whole spin, filling `spin.landed`, and paying one window.
void open_spin(const Mode& mode, Spin& spin);
void land_cells(const Mode& mode, Spin& spin);
void judge_window(const Mode& mode, Spin& spin);

/// What a feature of these spins starts with.
FeatureMemory start_spins(const Mode& mode, Draws& draws);

}  // namespace longrun::slot
