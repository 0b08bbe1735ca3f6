#pragma once

#include "games/run/run_spec.hpp"
#include "games/session/session_job.hpp"

namespace longrun {

/// Throws InputError for a number that is out of range.
RunSpec spec_of_sessions(const SessionRequest& request);

/// The job of a session's spec, with the defaults filled in, and a strategy for each combination of parameters.
SessionJob session_of(const RunSpec& spec);

/// How many to play if nothing else sets their number.
std::uint64_t default_sessions(const SessionJob& job);

}  // namespace longrun
