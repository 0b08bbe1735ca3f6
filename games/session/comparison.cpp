#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/exact/exact_arithmetic.hpp"
#include "analysis/report/table_cells.hpp"
#include "analysis/stats/distributions.hpp"
#include "games/session/session_findings.hpp"
#include "games/session/session_means.hpp"
#include "games/session/session_tally.hpp"

namespace longrun {
namespace {

struct ComparedStrategy {
  const Findings& findings;
  Tally tally;
};

// A later strategy against the first, session by session on the same dice.
class PairedDifferences {
 public:
  PairedDifferences(const ComparedStrategy& first, const ComparedStrategy& own, double confidence)
      : first_(first), own_(own), confidence_(confidence) {}

  // Only the sessions that ended differently count. Two exact intervals for those cover however rare they are.
  [[nodiscard]] Metric of_event(const std::string& name, const char* label, std::size_t count,
                                std::size_t both_sum) const {
    const auto both = static_cast<std::uint64_t>(own_.tally.sums[both_sum].low);
    const std::uint64_t only_own = own_.tally.counts[count] - both;
    const std::uint64_t only_first = first_.tally.counts[count] - both;
    Metric metric = estimate(name, label, Integer(only_own) - only_first, Integer(only_own) + only_first);
    constexpr std::uint64_t enough_for_normal = 1000;
    const std::uint64_t sessions = own_.tally.rounds;
    if (sessions > 0 &&
        (only_own + only_first < enough_for_normal || sessions - std::max(only_own, only_first) < enough_for_normal)) {
      const Interval gained = proportion_interval(only_own, sessions, (1 + confidence_) / 2);
      const Interval lost = proportion_interval(only_first, sessions, (1 + confidence_) / 2);
      metric.interval = {.low = gained.low - lost.high, .high = gained.high - lost.low};
    }
    return metric;
  }

  // Pairing takes out the luck that both had, but not what either sample may lack, unless they are one strategy.
  [[nodiscard]] Metric of_final_bankroll(Money money_parts, bool are_the_same) const {
    const Measure measure{
        .sum = session_tally::final_sum, .square_sum = session_tally::final_sum + 1, .unit = ratio(1, money_parts)};
    const Sample own = sample_of(measure, own_.tally);
    const Sample first = sample_of(measure, first_.tally);
    const Fraction products =
        to_integer(own_.tally.sums[session_tally::final_times_first_sum]) * measure.unit * measure.unit;
    Metric metric = estimate("final_bankroll", "Mean final bankroll", own.sum - first.sum,
                             own.square_sum.value_or(0) + first.square_sum.value_or(0) - 2 * products);
    if (metric.interval && !are_the_same) {
      const double allowance =
          allowance_for_unseen(*find_metric(own_.findings, "final_bankroll"), own, confidence_) +
          allowance_for_unseen(*find_metric(first_.findings, "final_bankroll"), first, confidence_);
      const Interval wider{.low = metric.interval->low - allowance, .high = metric.interval->high + allowance};
      metric.interval = std::isfinite(allowance) ? std::optional(wider) : std::nullopt;
    }
    return metric;
  }

 private:
  [[nodiscard]] Metric estimate(const std::string& name, const std::string& label, const Fraction& sum,
                                const Fraction& square_sum) const {
    const Metric& own = *find_metric(own_.findings, name);
    const Metric& first = *find_metric(first_.findings, name);
    const Measure measure{.name = name + "_difference",
                          .label = own.label.empty() ? "" : label + ", less the first's",
                          .style = own.style,
                          .mean = own.exact && first.exact ? std::optional(*own.exact - *first.exact) : std::nullopt};
    return estimate_mean(measure, {.rounds = own_.tally.rounds, .sum = sum, .square_sum = square_sum}, confidence_);
  }

  const ComparedStrategy& first_;
  const ComparedStrategy& own_;
  double confidence_;
};

// Each strategy has a row of observed figures, and one of exact figures if it has any.
Table side_by_side(const std::vector<Part>& parts) {
  constexpr std::array metrics{std::pair{"ruin_probability", "Ruin"},
                               std::pair{"broke_probability", "Broke"},
                               std::pair{"goal_probability", "Goal"},
                               std::pair{"ahead_probability", "Ending ahead"},
                               std::pair{"final_bankroll", "Mean final bankroll"},
                               std::pair{"rounds_played", "Mean rounds"},
                               std::pair{"total_wagered", "Mean wagered"}};
  Table table{
      .key = "comparison", .title = "Side by side", .columns = {{"strategy", "Strategy"}, {"figures", "Figures"}}};
  for (const auto& [name, heading] : metrics) {
    const Metric& metric = *find_metric(parts.front(), name);
    table.columns.push_back({name, metric.label.empty() ? "" : heading, metric.style});
  }
  for (const Part& part : parts) {
    std::vector<Cell> observed{part.name, "observed"};
    std::vector<Cell> exact{part.name, "exact"};
    bool has_exact = false;
    for (const auto& [name, heading] : metrics) {
      const Metric& metric = *find_metric(part, name);
      observed.push_back(metric.observed ? Cell(*metric.observed) : Cell());
      exact.push_back(metric.exact ? Cell(as_reported(*metric.exact).value) : Cell());
      has_exact = has_exact || metric.exact;
    }
    table.rows.push_back(std::move(observed));
    if (has_exact) {
      table.rows.push_back(std::move(exact));
    }
  }
  return table;
}

}  // namespace

void compare_strategies(Report& report, const SessionJob& job, const Tally& total, double confidence) {
  const auto place = [](Ending ending) { return static_cast<std::size_t>(ending); };
  const ComparedStrategy first{.findings = report.parts.front(), .tally = session_tally::slice(total, 0)};
  for (std::size_t i = 1; i < report.parts.size(); ++i) {
    const ComparedStrategy own{.findings = report.parts[i], .tally = session_tally::slice(total, i)};
    const PairedDifferences differences(first, own, confidence);
    const std::array metrics{
        differences.of_event("ruin_probability", "Ruin", place(Ending::ruin), session_tally::both_ruin_sum),
        differences.of_event("goal_probability", "Goal", place(Ending::goal), session_tally::both_goal_sum),
        differences.of_event("ahead_probability", "Ending ahead", session_tally::ahead_count,
                             session_tally::both_ahead_sum),
        differences.of_final_bankroll(job.table().money_parts(),
                                      job.strategies()[i].digest == job.strategies().front().digest)};
    report.parts[i].metrics.insert(report.parts[i].metrics.end(), metrics.begin(), metrics.end());
  }
  report.tables.push_back(side_by_side(report.parts));
}

}  // namespace longrun
