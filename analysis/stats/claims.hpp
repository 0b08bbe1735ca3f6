#pragma once

#include <functional>
#include <vector>

#include "longrun/analysis/simulation.hpp"

namespace longrun {

/// One check for each claim, against the exact metrics. Throws InputError for an unknown metric or an unreadable value.
/// A claim about a metric that has no exact value is skipped.
std::vector<Check> check_claims(const std::vector<Claim>& claims, const std::vector<Metric>& metrics);

/// Whether it is one such as ">= 85%".
bool is_bound(const Claim& claim);

/// Whether it is the check of a bound that could not be made. A limit that may be broken keeps a report from passing.
bool is_unchecked_bound(const Check& check);

/// How many are about a metric that has no exact value.
std::size_t count_open_claims(const std::vector<Claim>& claims, const std::vector<Metric>& exact_metrics);

/// What a run can say of the claims that have no exact value.
struct RunEvidence {
  double alpha = 0;
  /// The run's figures, with intervals that refuse a true claim no more often than a run with this alpha may.
  std::function<Findings(double alpha)> findings_at;
};

/// Adds the claims' checks to a run's findings, which have been judged, and brings the verdict up to date.
///
/// If `run` is not null, a claim with no exact value fails if nothing in the run's interval rounds to it, and passes
/// if that interval is narrow. Otherwise the run is inconclusive. A claim that equals its exact value says nothing of
/// the rounds played, so it cannot make a run pass.
void add_claim_checks(Findings& findings, const std::vector<Claim>& claims, const std::vector<Metric>& metrics,
                      const RunEvidence* run);

}  // namespace longrun
