#pragma once

#include "longrun/analysis/model.hpp"
#include "longrun/engine/tally.hpp"

namespace longrun {

/// The metrics, outcomes and unjudged checks of a tally. `played` says what the tally holds, and `expected` what it
/// should come to; they are one model unless a game is checked against another.
Findings assess(const Model& played, const Model& expected, const Tally& tally, double alpha, double confidence);

/// About the level at which each of those checks will be judged.
double check_level(const Model& played, const Model& expected, double alpha);

/// The metrics and outcomes of the model alone.
Findings exact_findings(const Model& model);

}  // namespace longrun
