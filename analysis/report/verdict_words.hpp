#pragma once

// Checks and verdicts as people read them. writers.hpp declares `verdict_sentence` and `retest_options`.

#include <string>
#include <vector>

#include "longrun/analysis/report.hpp"

namespace longrun {

/// The checks that people are shown. That of a metric without a label is left out if it only repeats another.
std::vector<Check> shown_checks(const Findings& findings);

/// The shown checks of all the parts, each named after its part.
std::vector<Check> part_checks(const Report& report);

/// Whether the parts are rows of a table, and have few enough checks to list under it.
bool lists_part_checks(const Report& report);

/// The command that settles a failure that chance could explain, or nothing.
std::string retest_command(const Report& report);

}  // namespace longrun
