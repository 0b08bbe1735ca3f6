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

// Parts with the same exact edge share a bar, which turns hundreds of bets into a few rows.
std::string exact_edges_plot(const Report& report) {
  std::map<double, std::vector<std::string>> names_by_edge;
  for (const Part& part : report.parts) {
    if (const Metric* edge = find_metric(part, "house_edge"); edge != nullptr && edge->exact && !edge->observed) {
      names_by_edge[edge->exact->value].push_back(part.name);
    }
  }
  std::vector<ChartRow> rows;
  rows.reserve(names_by_edge.size());
  for (const auto& [edge, names] : names_by_edge) {
    rows.push_back({.name = names.front() + (names.size() > 1 ? fmt::format(" +{}", names.size() - 1) : ""),
                    .figure = short_percent(edge),
                    .bar = edge});
  }
  if (rows.size() < 2) {
    return "";
  }
  Caption caption{.kind = "edges",
                  .title = "The house edge of each bet",
                  .text = "Lower is better for the player. +N counts further bets with the same edge."};
  if (rows.size() > 2 * max_chart_rows) {
    caption.text += fmt::format(" These are the lowest {} of {}.", 2 * max_chart_rows, rows.size());
    rows.resize(2 * max_chart_rows);
  }
  std::vector<double> values = values_of(rows);
  values.push_back(0);
  return figure(caption, row_chart(rows, Axis::linear("House edge", values, Unit::percent, 4)));
}

// Failures come first, and then the rest by distance from the exact value in widths of the interval.
std::pair<bool, double> surprise_of(const ChartRow& row) {
  const double width = row.interval ? row.interval->high - row.interval->low : 0;
  return {row.stands_out, row.tick && width > 0 ? std::abs(row.dot.value_or(0) - *row.tick) / width : 0};
}

std::string estimates_plot(const Report& report, const std::string& name, const std::string& label) {
  std::vector<ChartRow> rows;
  bool is_percent = false;
  for (const Part& part : report.parts) {
    if (const Metric* metric = find_metric(part, name); metric != nullptr && metric->observed) {
      is_percent = metric->style == Style::percent;
      rows.push_back({.name = part.name,
                      .figure = is_percent ? short_percent(*metric->observed) : show_fixed(*metric->observed, 1),
                      .dot = metric->observed,
                      .interval = metric->interval,
                      .tick = metric->exact ? std::optional(metric->exact->value) : std::nullopt,
                      .stands_out = part.verdict == Verdict::fail});
    }
  }
  if (rows.size() < 2) {
    return "";
  }
  using enum LegendEntry::Shape;
  Caption caption{.kind = "comparison",
                  .title = label + ", side by side",
                  .legend = {{dot, "dot", "Observed"},
                             {diamond, "warm", "Fails this or another check"},
                             {line, "line", show_number(100 * confidence_of(report)) + "% interval"},
                             {tick, "tick", "Exact"}}};
  if (rows.size() > max_chart_rows) {
    caption.text = fmt::format("These are {} of {}: any that fail, then the furthest from the exact value.",
                               max_chart_rows, rows.size());
    std::ranges::stable_sort(rows, std::greater(), surprise_of);
    rows.resize(max_chart_rows);
  }
  return figure(caption,
                row_chart(rows, Axis::linear(label, values_of(rows), is_percent ? Unit::percent : Unit::number, 4)));
}

}  // namespace

std::string parts_plots(const Report& report) {
  if (report.parts.empty()) {
    return "";
  }
  // The first metric that has an interval is the one that the command is about.
  const std::vector<Metric>& metrics = report.parts.front().metrics;
  const auto first = std::ranges::find_if(metrics, [](const Metric& metric) { return metric.interval.has_value(); });
  const bool has_first = first != metrics.end() && first->name != "rtp" && !first->label.empty();
  return exact_edges_plot(report) + estimates_plot(report, "rtp", "Return") +
         (has_first ? estimates_plot(report, first->name, first->label) : "") +
         estimates_plot(report, "final_bankroll", "Mean final bankroll");
}

}  // namespace longrun::html
