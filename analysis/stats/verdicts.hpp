#pragma once

#include <vector>

#include "longrun/analysis/report.hpp"

namespace longrun {

/// How often a check would fail if the game were wrong by its `detectable_error`.
inline constexpr double detection_power = 0.9;

/// Holm's correction over every check with a p-value in these findings, then a verdict for each of them.
void judge(const std::vector<Findings*>& family, double alpha);

/// Judges a report and its parts as one family. The report fails if a part does.
void judge(Report& report, double alpha);

}  // namespace longrun
