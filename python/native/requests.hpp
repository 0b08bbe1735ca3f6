#pragma once

#include "bindings.hpp"
#include "longrun/games/runs.hpp"

namespace longrun::python {

/// Both a run of sessions and its rows take this.
SessionRequest session_request(const GameDefinition& game, const Options& options);

}  // namespace longrun::python
