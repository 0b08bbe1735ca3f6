#pragma once

#include <memory>

#include "games/session/session_job.hpp"
#include "longrun/analysis/rows.hpp"

namespace longrun {

/// A row for each strategy in each session of this run.
std::unique_ptr<RowReader> read_sessions(const std::shared_ptr<const SessionJob>& job, const RunPlan& plan);

}  // namespace longrun
