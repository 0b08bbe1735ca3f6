#pragma once

#include <string>
#include <vector>

#include "games/slot/exact/common/solve_options.hpp"
#include "games/slot/machine/machine.hpp"
#include "longrun/analysis/model.hpp"

namespace longrun::slot {

/// Makes each feature of choice take its best prize, or its worst if the machine `plays_worst`. A prize that cannot be
/// solved is simulated, with a fixed seed. Gives a warning for each choice that this leaves in doubt.
std::vector<std::string> settle_choices(Machine& machine);

/// Adds the figure `rtp_worst` for a machine that has choices, or a note if that is not known.
void add_worst_return(Model& model, const Machine& machine, std::size_t bet, const SolveOptions& options);

}  // namespace longrun::slot
