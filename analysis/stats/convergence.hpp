#pragma once

#include "longrun/analysis/model.hpp"
#include "longrun/engine/runner.hpp"

namespace longrun {

/// The return, the hit frequency and any chance of winning at doubling counts of rounds. Each has the band round its
/// exact value that holds a share `confidence` of a correct game's runs. `rtp` is the return's metric for the whole
/// run.
Table convergence_table(const Model& played, const Model& expected, const RunResult& result, const Metric& rtp,
                        double confidence);

}  // namespace longrun
