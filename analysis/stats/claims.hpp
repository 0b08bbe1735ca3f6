#pragma once

#include <vector>

#include "longrun/analysis/simulation.hpp"

namespace longrun {

/// One check for each claim, against the exact metrics. Throws InputError for an unknown metric or an unreadable value.
/// A claim about a metric that has no exact value is skipped.
std::vector<Check> check_claims(const std::vector<Claim>& claims, const std::vector<Metric>& metrics);

/// How many are about a metric that has no exact value.
std::size_t count_open_claims(const std::vector<Claim>& claims, const std::vector<Metric>& exact_metrics);

/// As `check_claims`, but a claim with no exact value is tested against the interval of that metric in `observed`. It
/// fails if no value in the interval rounds to it.
std::vector<Check> check_claims(const std::vector<Claim>& claims, const std::vector<Metric>& metrics,
                                const Findings& observed);

}  // namespace longrun
