#pragma once

#include "games/roulette/wheel.hpp"
#include "longrun/analysis/simulation.hpp"

namespace longrun::roulette {

/// The game draws one bin a round, and that bin is its outcome. `spot` is a place in `wheel.spots()`.
Experiment make_experiment(const Wheel& wheel, std::size_t spot);

}  // namespace longrun::roulette
