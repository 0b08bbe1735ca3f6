#include "analysis/stats/claims.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/report/figures.hpp"
#include "analysis/tables/numbers.hpp"
#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

const Metric& claimed_metric(const Claim& claim, const std::vector<Metric>& metrics) {
  const auto found = std::ranges::find(metrics, trimmed(claim.metric), &Metric::name);
  if (found == metrics.end()) {
    std::vector<std::string> names;
    std::ranges::transform(metrics, std::back_inserter(names), &Metric::name);
    throw InputError(claim.origin + ": " + unknown_name("metric", claim.metric, names));
  }
  return *found;
}

std::string show_exact(const Exact& exact, Style style) {
  const std::string decimal =
      style == Style::percent ? fmt::format("{:.10g}%", 100 * exact.value) : fmt::format("{:.10g}", exact.value);
  return exact.fraction && is_short(*exact.fraction) ? fmt::format("{} ({})", decimal, exact.fraction->get_str())
                                                     : decimal;
}

void test_against_run(Check& check, const Decimal& claimed, const Metric& observed) {
  if (!observed.interval) {
    check.detail += ", and this run gives it no interval yet";
    return;
  }
  const auto [low, high] = *observed.interval;
  const Fraction slack = claimed.last_digit / 2;
  const bool fits = to_double(claimed.value + slack) >= low && to_double(claimed.value - slack) <= high;
  check.method = "within what the run allows";
  check.verdict = fits ? Verdict::pass : Verdict::fail;
  check.detail = fmt::format("there is no exact value, and this run allows {} to {}", show_cell(low, observed.style),
                             show_cell(high, observed.style));
}

Check check_claim(const Claim& claim, const Metric& metric, const Metric* observed) {
  const std::optional<Fraction> fraction = parse_fraction(claim.value);
  const std::optional<Decimal> claimed =
      fraction ? Decimal{.value = *fraction, .last_digit = 0} : parse_decimal(claim.value);
  if (!claimed) {
    throw InputError(fmt::format("{}: cannot read {} as a value of {}; write it like 8/9, 0.889 or 88.9%", claim.origin,
                                 in_quotes(claim.value), claim.metric));
  }
  Check check{.name = fmt::format("claim {}={}", metric.name, trimmed(claim.value)),
              .method = fraction ? "equal to the exact value" : "the exact value, rounded"};
  if (!metric.exact) {
    check.detail = "its exact value is not known";
    if (observed != nullptr) {
      test_against_run(check, *claimed, *observed);
    }
    return check;
  }
  const Exact& exact = *metric.exact;
  const Fraction distance = abs(claimed->value - exact.fraction.value_or(exact.value));
  const Fraction doubt = exact.fraction ? 0 : exact.error_bound + (4e-16 * std::abs(exact.value));
  check.detail = "the exact value is " + show_exact(exact, metric.style);
  if (distance - doubt > claimed->last_digit / 2) {
    check.verdict = Verdict::fail;
  } else if (distance + doubt <= claimed->last_digit / 2) {
    check.verdict = Verdict::pass;
  } else {
    check.detail += ", which is not known to as many digits as the claim";
  }
  return check;
}

}  // namespace

std::vector<Check> check_claims(const std::vector<Claim>& claims, const std::vector<Metric>& metrics) {
  return check_claims(claims, metrics, {});
}

std::size_t count_open_claims(const std::vector<Claim>& claims, const std::vector<Metric>& exact_metrics) {
  return static_cast<std::size_t>(
      std::ranges::count_if(claims, [&](const Claim& claim) { return !claimed_metric(claim, exact_metrics).exact; }));
}

std::vector<Check> check_claims(const std::vector<Claim>& claims, const std::vector<Metric>& metrics,
                                const Findings& observed) {
  std::vector<Check> checks;
  for (const Claim& claim : claims) {
    const Metric& metric = claimed_metric(claim, metrics);
    const Check check = check_claim(claim, metric, find_metric(observed, metric.name));
    if (std::ranges::find(checks, check.name, &Check::name) == checks.end()) {
      checks.push_back(check);
    }
  }
  return checks;
}

}  // namespace longrun
