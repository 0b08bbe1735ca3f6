#pragma once

#include "analysis/audit/logs/log_rows.hpp"
#include "games/audit/auditor.hpp"

namespace longrun {

/// Reads a log of all that each round staked and all that came back, for a game with extra stakes. Throws InputError
/// unless each of the model's outcomes has a pay and a probability.
ReadLog read_extra_stakes_of(const Model& model, LogRows& rows, const AuditRequest& request);

}  // namespace longrun
