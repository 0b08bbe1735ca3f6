#pragma once

#include "longrun/games/ruleset.hpp"

namespace longrun {

/// What is built in, as a report.
Report catalogue();

/// Every bet of one game, as a report.
Report catalogue(const Ruleset& rules);

}  // namespace longrun
