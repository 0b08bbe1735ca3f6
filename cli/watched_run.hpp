#pragma once

#include "longrun/engine/runner.hpp"

namespace longrun::cli {

/// Runs a job with a progress bar, until it is done or a signal stops it.
RunResult run_watched(const Job& job, const RunPlan& plan);

}  // namespace longrun::cli
