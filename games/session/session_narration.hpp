#pragma once

#include "games/session/session_job.hpp"
#include "longrun/games/runs.hpp"

namespace longrun {

/// Plays one session of a job with one strategy, and tells it decision by decision. At a machine, `narrator` tells each
/// round; it may be null.
Report narrate_session(const SessionJob& job, const Narrator* narrator, const SessionReplay& replay);

}  // namespace longrun
