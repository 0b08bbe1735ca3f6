#pragma once

#include <memory>

#include "games/rows/round_lister.hpp"
#include "longrun/analysis/simulation.hpp"

namespace longrun::script {

std::shared_ptr<const RoundLister> make_lister(Experiment experiment);

}  // namespace longrun::script
