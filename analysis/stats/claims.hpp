#pragma once

#include <vector>

#include "longrun/analysis/simulation.hpp"

namespace longrun {

/// One check for each claim, against the exact metrics. Throws InputError for an unknown metric or an unreadable value.
/// A claim about a metric that has no exact value is skipped.
std::vector<Check> check_claims(const std::vector<Claim>& claims, const std::vector<Metric>& metrics);

}  // namespace longrun
