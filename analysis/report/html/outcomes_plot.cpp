#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include <map>
#include "analysis/report/figures.hpp"
#include "analysis/report/html/plot_data.hpp"
#include "analysis/report/html/plots.hpp"
#include "analysis/report/html/row_chart.hpp"

namespace longrun::html {
namespace {

// The result is empty unless every outcome has a pay.
std::vector<OutcomeRow> pooled_by_pay(const std::vector<OutcomeRow>& outcomes) {
  std::map<Fraction, OutcomeRow> pools;
  for (const OutcomeRow& outcome : outcomes) {
    if (!outcome.pay) {
      return {};
    }
    OutcomeRow& pool = pools[*outcome.pay];
    pool.name = "Pays " + show_number(to_double(*outcome.pay));
    if (outcome.count) {
      pool.count = pool.count.value_or(0) + *outcome.count;
    }
    if (outcome.probability) {
      pool.probability = Exact::numeric(pool.probability.value_or(Exact()).value + outcome.probability->value);
    }
  }
  std::vector<OutcomeRow> pooled;
  std::ranges::transform(pools, std::back_inserter(pooled), [](const auto& pool) { return pool.second; });
  return pooled;
}

}  // namespace

std::string outcomes_plot(const Report& report, const Findings& findings) {
  std::vector<OutcomeRow> outcomes = findings.outcomes;
  if (outcomes.size() > max_chart_rows) {
    const std::vector<OutcomeRow> pooled = pooled_by_pay(outcomes);
    outcomes = pooled.empty() ? outcomes : pooled;
  }
  const double total = total_count(outcomes);
  std::vector<ChartRow> rows;
  for (const OutcomeRow& outcome : outcomes) {
    const std::optional<double> chance = outcome.probability ? std::optional(outcome.probability->value) : std::nullopt;
    const double share = total > 0 ? static_cast<double>(outcome.count.value_or(0)) / total : chance.value_or(0);
    // What has not come up, and would not in a thousand such runs, only takes room.
    if (share > 0 || total * chance.value_or(0) > 1e-3) {
      rows.push_back({.name = outcome.name,
                      .figure = short_percent(share),
                      .bar = share,
                      .tick = total > 0 ? chance : std::nullopt});
    }
  }
  if (rows.empty()) {
    return "";
  }
  const std::string things = counted_things(report);
  Caption caption{.kind = "outcomes", .title = "The chance of each outcome", .text = "Worked out from the rules."};
  if (total > 0) {
    caption.title = "Outcomes, observed";
    caption.text = fmt::format("The share of the {} {} that ended each way.", show_fixed(total, 0), things);
  }
  if (std::ranges::any_of(rows, [](const ChartRow& row) { return row.tick.has_value(); })) {
    caption.title += " against expected";
    caption.legend = {{LegendEntry::Shape::box, "bar", "Observed"}, {LegendEntry::Shape::tick, "tick", "Expected"}};
  }
  if (rows.size() > max_chart_rows) {
    caption.text += fmt::format(" These are the commonest {} of {}.", max_chart_rows, rows.size());
    std::ranges::stable_sort(rows, std::greater(), &ChartRow::bar);
    rows.resize(max_chart_rows);
  }
  return figure(caption, row_chart(rows, share_axis("Share of " + things, rows)));
}

}  // namespace longrun::html
