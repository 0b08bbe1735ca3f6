#pragma once

// Strategies that played on the same dice, set against each other.

#include "games/session/session_job.hpp"

namespace longrun {

/// Adds to each later part its differences from the first, and to the report the table `comparison`. The parts must
/// have their own metrics, and `total` is the job's tally.
void compare_strategies(Report& report, const SessionJob& job, const Tally& total, double confidence);

}  // namespace longrun
