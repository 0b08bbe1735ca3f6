#include "analysis/stats/claims.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "analysis/report/figures.hpp"
#include "analysis/report/glossary.hpp"
#include "analysis/tables/numbers.hpp"
#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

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
  const std::string fraction = exact.fraction && is_short(*exact.fraction) ? exact.fraction->get_str() : decimal;
  return fraction == decimal ? decimal : fmt::format("{} ({})", decimal, fraction);
}

// The values that a claim allows. A bound has one end.
struct ClaimedRange {
  std::optional<Fraction> low;
  std::optional<Fraction> high;
  bool is_strict = false;

  [[nodiscard]] bool is_above_low(const Fraction& value) const {
    return !low || (is_strict ? value > *low : value >= *low);
  }
  [[nodiscard]] bool is_below_high(const Fraction& value) const {
    return !high || (is_strict ? value < *high : value <= *high);
  }
  [[nodiscard]] bool meets(const Fraction& from, const Fraction& to) const {
    return is_above_low(to) && is_below_high(from);
  }
  [[nodiscard]] bool holds(const Fraction& from, const Fraction& to) const {
    return is_above_low(from) && is_below_high(to);
  }
};

ClaimedRange range_of(const Claim& claim) {
  std::string_view text = trimmed(claim.value);
  const std::string_view sign = is_bound(claim) ? text.substr(0, text.substr(1).starts_with('=') ? 2 : 1) : "";
  text = trimmed(text.substr(sign.size()));
  const std::optional<Fraction> fraction = parse_fraction(text);
  const std::optional<Decimal> number = fraction ? Decimal{.value = *fraction, .last_digit = 0} : parse_decimal(text);
  if (!number) {
    throw InputError(
        fmt::format("{}: cannot read {} as a value of {}; write it like 8/9, 0.889 or 88.9%, or as a bound like >= 85%",
                    claim.origin, in_quotes(claim.value), claim.metric));
  }
  if (sign.empty()) {
    return {.low = number->value - (number->last_digit / 2), .high = number->value + (number->last_digit / 2)};
  }
  ClaimedRange range{.is_strict = sign.size() == 1};
  (sign.front() == '>' ? range.low : range.high) = number->value;
  return range;
}

// The odds of an event that a run never saw have no upper end.
Fraction end_of_interval(double end) { return std::clamp(end, -DBL_MAX, DBL_MAX); }

bool allows(const Interval& interval, const ClaimedRange& claimed) {
  return claimed.meets(end_of_interval(interval.low), end_of_interval(interval.high));
}

bool allows(const Metric* observed, const ClaimedRange& claimed) {
  return observed == nullptr || !observed->interval || allows(*observed->interval, claimed);
}

// What is left of an interval when nothing is assumed about the wins that were never seen.
Interval without_assumptions(Interval interval, IntervalEnd assumed_end) {
  if (assumed_end == IntervalEnd::low) {
    interval.low = -HUGE_VAL;
  } else if (assumed_end == IntervalEnd::high) {
    interval.high = HUGE_VAL;
  }
  return interval;
}

// An interval that is wider than 2% of a claimed value, and than its last digit, holds wrong claims as well.
bool settles(const Interval& interval, const ClaimedRange& claimed) {
  constexpr double max_relative_width = 0.02;
  if (!claimed.low || !claimed.high) {
    return claimed.holds(end_of_interval(interval.low), end_of_interval(interval.high));
  }
  return interval.high - interval.low <=
         std::max(to_double(*claimed.high - *claimed.low),
                  max_relative_width * std::abs(to_double((*claimed.low + *claimed.high) / 2)));
}

// A failing claim's p-value is the level at which the run's interval just reaches it.
std::optional<double> adjusted_p_value_of(const ClaimedRange& claimed, const std::string& metric,
                                          const RunEvidence& run) {
  constexpr double min_p_value = 1e-7;
  constexpr int halvings = 10;
  const auto is_allowed = [&](double alpha) { return allows(find_metric(run.findings_at(alpha), metric), claimed); };
  double low = min_p_value;
  double high = run.alpha;
  if (low >= high || !is_allowed(low)) {
    return std::nullopt;
  }
  for (int i = 0; i < halvings; ++i) {
    const double middle = std::sqrt(low * high);
    (is_allowed(middle) ? low : high) = middle;
  }
  return high;
}

void test_against_run(Check& check, const ClaimedRange& claimed, const std::string& metric, const RunEvidence& run) {
  const Findings findings = run.findings_at(run.alpha);
  const Metric* observed = find_metric(findings, metric);
  if (observed == nullptr || !observed->interval) {
    check.detail += ", and this run gives it no interval yet";
    return;
  }
  const auto [low, high] = *observed->interval;
  check.method = "within what the run allows";
  check.detail = fmt::format("there is no exact value, and this run allows {} to {}", show_cell(low, observed->style),
                             show_cell(high, observed->style));
  const Interval proven = without_assumptions(*observed->interval, observed->assumed_end);
  if (!allows(run.trusts_assumed_ceiling ? *observed->interval : proven, claimed)) {
    check.verdict = Verdict::fail;
    check.adjusted_p_value = adjusted_p_value_of(claimed, metric, run);
  } else if (settles(proven, claimed)) {
    check.verdict = Verdict::pass;
  } else if (!allows(observed, claimed) || settles(*observed->interval, claimed)) {
    check.detail += fmt::format(", but no max_win limits the wins that it never saw, so the true value may be {}",
                                observed->assumed_end == IntervalEnd::high ? "higher" : "lower");
  } else {
    check.detail += ", which is too wide to tell; play more rounds";
  }
}

Check check_claim(const Claim& claim, const Metric& metric, const RunEvidence* run) {
  const ClaimedRange claimed = range_of(claim);
  Check check{
      .name = fmt::format("claim {}{}{}", metric.name, is_bound(claim) ? " " : "=", trimmed(claim.value)),
      .method = claimed.low == claimed.high ? "equal to the exact value" : "the exact value, rounded",
      .is_required = true,
      .label = fmt::format("Claim: {} {}{}", label_of(metric), is_bound(claim) ? "" : "= ", trimmed(claim.value))};
  if (is_bound(claim)) {
    check.method = "a bound on the exact value";
  }
  if (!metric.exact) {
    check.detail = "its exact value is not known";
    if (run != nullptr) {
      test_against_run(check, claimed, metric.name, *run);
    }
    return check;
  }
  const Exact& exact = *metric.exact;
  if (std::isinf(exact.value)) {
    check.detail = "it has no limit";
    check.verdict = claimed.high ? Verdict::fail : Verdict::pass;
    return check;
  }
  const Fraction value = exact.fraction.value_or(exact.value);
  const Fraction doubt = exact.fraction ? 0 : exact.error_bound + (4e-16 * std::abs(exact.value));
  check.detail = "the exact value is " + show_exact(exact, metric.style);
  if (!claimed.meets(value - doubt, value + doubt)) {
    check.verdict = Verdict::fail;
  } else if (claimed.holds(value - doubt, value + doubt)) {
    check.verdict = Verdict::pass;
  } else {
    check.detail += ", which is not known to as many digits as the claim";
  }
  return check;
}

}  // namespace

bool is_bound(const Claim& claim) { return trimmed(claim.value).find_first_of("<>") == 0; }

std::size_t count_open_claims(const std::vector<Claim>& claims, const std::vector<Metric>& exact_metrics) {
  return static_cast<std::size_t>(
      std::ranges::count_if(claims, [&](const Claim& claim) { return !claimed_metric(claim, exact_metrics).exact; }));
}

std::vector<Check> check_claims(const std::vector<Claim>& claims, const std::vector<Metric>& metrics,
                                const RunEvidence* run) {
  std::vector<Check> checks;
  for (const Claim& claim : claims) {
    Check check = check_claim(claim, claimed_metric(claim, metrics), run);
    if (std::ranges::find(checks, check.name, &Check::name) == checks.end()) {
      checks.push_back(std::move(check));
    }
  }
  return checks;
}

Claim parse_claim(const std::string& typed) {
  // A feature's name may hold a < or a >, so one counts only before the = or without any.
  const std::size_t equals = typed.find('=');
  const std::size_t bound = typed.find_last_of("<>", equals);
  const std::size_t sign = equals == std::string::npos || (equals > 0 && bound + 1 == equals) ? bound : equals;
  if (sign == std::string::npos) {
    throw InputError(
        fmt::format("{} cannot be {}; write METRIC=VALUE, such as rtp=89%, or a bound in quotes, such as 'rtp>=85%'",
                    option_words("claim"), in_quotes(typed)));
  }
  return {.metric = typed.substr(0, sign),
          .value = typed.substr(sign + (typed[sign] == '=' ? 1 : 0)),
          .origin = option_words("claim")};
}

}  // namespace longrun
