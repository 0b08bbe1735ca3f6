#pragma once

#include "games/craps/line_bet.hpp"
#include "longrun/analysis/simulation.hpp"

namespace longrun::craps {

/// The game draws each die in turn, as a number below 6, and counts a round's rolls in counter 0.
Experiment make_experiment(const LineBet& bet);

}  // namespace longrun::craps
