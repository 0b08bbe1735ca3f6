#pragma once

#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {

/// Plays a fresh spin by the rules, tumbles and all. Its awards are added to `spin.awards`.
SpinResult play_to_end(const Mode& mode, Spin& spin);

/// Inlining lets the context be built in place, which is much quicker than copying it.
[[gnu::always_inline]] inline SpinResult play_spin(const Mode& mode, const SpinContext& context) {
  Spin spin(context);
  return play_to_end(mode, spin);
}

/// These are its steps: landing the first window with its modifiers, paying one window, and tumbling `spin.won` away.
void land_first_window(const Mode& mode, Spin& spin);
void judge_window(const Mode& mode, Spin& spin);
void tumble_window(const Mode& mode, Spin& spin);

/// What a feature of these spins starts with.
FeatureMemory start_spins(const Mode& mode, Draws& draws);

}  // namespace longrun::slot
