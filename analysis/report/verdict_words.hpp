#pragma once

// Checks and verdicts as people read them. writers.hpp declares `verdict_sentence` and `retest_options`.

#include <string>
#include <vector>

#include "longrun/analysis/report.hpp"

namespace longrun {

/// A few lines that say how to read a table of these checks. It is empty if they have no p-values.
std::string key_to_checks(const Report& report, const std::vector<Check>& checks);

/// The checks of all the parts, each labelled with its part.
std::vector<Check> part_checks(const Report& report);

/// Whether the parts are rows of a table, and have few enough checks to list under it.
bool lists_part_checks(const Report& report);

/// The command that settles a failure that chance could explain, or nothing.
std::string retest_command(const Report& report);

}  // namespace longrun
