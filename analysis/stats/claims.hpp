#pragma once

#include <functional>
#include <vector>

#include "longrun/analysis/simulation.hpp"

namespace longrun {

/// Whether it is one such as ">= 85%".
bool is_bound(const Claim& claim);

/// How many are about a metric that has no exact value.
std::size_t count_open_claims(const std::vector<Claim>& claims, const std::vector<Metric>& exact_metrics);

/// What a run can say of the claims that have no exact value.
struct RunEvidence {
  double alpha = 0;
  /// The run's figures, with intervals that refuse a true claim no more often than a run with this alpha may.
  std::function<Findings(double alpha)> findings_at;
  /// A claim may then fail on an assumed ceiling.
  bool trusts_assumed_ceiling = false;
};

/// A required check for each claim, against the exact metrics. Throws InputError for an unknown metric or an unreadable
/// value.
///
/// A claim with no exact value is skipped, unless `run` settles it. It then fails if nothing in the run's interval
/// rounds to it, and passes if that interval is narrow. No claim passes on an end of the interval that is only assumed.
std::vector<Check> check_claims(const std::vector<Claim>& claims, const std::vector<Metric>& metrics,
                                const RunEvidence* run = nullptr);

}  // namespace longrun
