#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/report/figures.hpp"
#include "analysis/report/html/plot_data.hpp"
#include "analysis/report/html/plots.hpp"
#include "analysis/report/html/row_chart.hpp"
#include "analysis/report/report_view.hpp"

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

std::string deviations_plot(const Report& report, const Findings& findings) {
  constexpr double usual = 2;
  const double total = total_count(findings.outcomes);
  std::vector<ChartRow> rows;
  for (const OutcomeRow& outcome : findings.outcomes) {
    if (const std::optional<double> z = deviation_of(outcome, total)) {
      rows.push_back(
          {.name = outcome.name, .figure = show_deviation(*z), .dot = z, .stands_out = std::abs(*z) > usual});
    }
  }
  // With two outcomes, one mirrors the other, and the figures say it better.
  if (rows.size() < 3) {
    return "";
  }
  using enum LegendEntry::Shape;
  Caption caption{.kind = "deviations",
                  .title = "How far each count is from expected",
                  .text = "Chance alone puts about 1 in 20 outside the band.",
                  .legend = {{box, "band", "Within 2"}, {dot, "dot", "Inside"}, {diamond, "warm", "Outside"}}};
  if (rows.size() < findings.outcomes.size()) {
    caption.text += fmt::format(" Outcomes expected in under 5 {} are left out.", counted_things(report));
  }
  const auto distance = [](const ChartRow& row) { return std::abs(row.dot.value_or(0)); };
  if (rows.size() > max_chart_rows) {
    caption.text += fmt::format(" These are the furthest {} of {}.", max_chart_rows, rows.size());
    std::ranges::stable_sort(rows, std::greater(), distance);
    rows.resize(max_chart_rows);
  }
  const double reach = std::max(4.0, distance(std::ranges::max(rows, {}, distance)));
  return figure(caption, row_chart(rows, Axis::linear("Standard deviations", {-reach, reach}, Unit::whole, 4),
                                   Interval{.low = -usual, .high = usual}));
}

std::string win_distribution_plot(const Findings& findings) {
  const std::vector<std::string> names = names_of(findings, "win_distribution");
  const std::vector<double> chances = numbers_of(findings, "win_distribution", "probability");
  const std::vector<double> odds = numbers_of(findings, "win_distribution", "odds");
  std::vector<ChartRow> rows;
  for (std::size_t i = 0; i < std::min({names.size(), chances.size(), odds.size()}); ++i) {
    if (odds[i] > 0) {
      rows.push_back({.name = names[i],
                      .figure = odds[i] < 1e12 ? "1 in " + show_rate(odds[i]) : fmt::format("1 in {:.1e}", odds[i]),
                      .bar = chances[i]});
    }
  }
  return rows.empty() ? ""
                      : figure({.kind = "wins",
                                .title = "How much a round wins",
                                .text = "The chance of each size of win, worked out from the rules."},
                               row_chart(rows, share_axis("Chance", rows)));
}

}  // namespace longrun::html
