#pragma once

// The audit of a log that has the names that a script gives to its rounds' ends.

#include "analysis/audit/logs/log_rows.hpp"
#include "games/audit/auditor.hpp"
#include "longrun/analysis/simulation.hpp"

namespace longrun::script {

/// It says whether the log's sample has any of the bet's names.
bool shows_outcomes_of(const Experiment& bet, const LogRows& rows);

/// Throws InputError if the bet is not solved, or has no names or too many.
ReadLog read_outcomes_of(const Experiment& bet, LogRows& rows, const AuditRequest& request);

}  // namespace longrun::script
