#pragma once

#include <string>
#include <vector>

#include "longrun/analysis/report.hpp"

namespace longrun {

/// How often a check would fail if the game were wrong by its `detectable_error`.
inline constexpr double detection_power = 0.9;

/// The check with its name and its question.
Check asking(std::string name, std::string question, Check check);

/// Whether it is a required check that could not be made.
bool is_unanswered(const Check& check);

/// Holm's correction over every check with a p-value in these findings, then a verdict for each of them.
///
/// Every command's verdict comes from here, and from the checks alone. It is `fail` if any check fails. Otherwise it
/// is `inconclusive` if a required check was skipped or no check was made, and `pass` if not.
void judge(const std::vector<Findings*>& family, double alpha);

/// Judges a report and its parts as one family. The report's verdict is that of its own checks and all its parts'.
void judge(Report& report, double alpha);

}  // namespace longrun
