#pragma once

#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {

/// Plays a spin by the readable rules, tumbles and all. Its awards are added to `spin.awards`.
SpinResult play_spin(const Mode& mode, Spin spin);

/// What a feature of these spins starts with.
FeatureMemory start_spins(const Mode& mode, Draws& draws);

}  // namespace longrun::slot
