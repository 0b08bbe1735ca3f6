#pragma once

#include "longrun/analysis/model.hpp"
#include "longrun/engine/runner.hpp"

namespace longrun {

/// The return at doubling counts of rounds, with the band round the exact return that holds a share `confidence` of a
/// correct game's runs. `estimate` is the return's metric for the whole run.
Table convergence_table(const Measure& played, const Measure& expected, const RunResult& result, const Metric& estimate,
                        double confidence);

}  // namespace longrun
