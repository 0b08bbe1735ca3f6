#pragma once

#include "games/session/session_job.hpp"
#include "longrun/games/runs.hpp"

namespace longrun {

/// The request with its game read, and at least one strategy. Throws InputError for a number that is out of range.
SessionRequest checked_sessions(SessionRequest request);

/// The job of a checked request, with the defaults filled in, and a strategy for each combination of parameters.
SessionJob session_of(const SessionRequest& request);

/// How many to play if nothing else sets their number.
std::uint64_t default_sessions(const SessionJob& job);

}  // namespace longrun
