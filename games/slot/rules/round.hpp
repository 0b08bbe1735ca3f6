#pragma once

#include <algorithm>
#include <functional>

#include "games/slot/rules/spin.hpp"

namespace longrun::slot {

/// Plays out the free spins of a round that has won `credits` so far, and returns its whole win. Reaching `max_win`
/// ends the round. `next_spin()` gives something with the `credits` and the `award` of the next free spin.
template <class NextSpin>
std::uint64_t play_free_spins(std::uint64_t credits, std::uint64_t spins_left, std::uint64_t max_win,
                              NextSpin next_spin) {
  for (; spins_left > 0 && credits < max_win; --spins_left) {
    const auto& spin = next_spin();
    credits += spin.credits;
    spins_left += spin.award;
  }
  return std::min(credits, max_win);
}

/// The whole win of the round that starts with `paid`. Free spins draw from `draws.bonus()`, and are shown to `watch`.
std::uint64_t finish_round(const Machine& machine, const Spin& paid, Draws& draws,
                           const std::function<void(const Spin&)>& watch = {});

}  // namespace longrun::slot
