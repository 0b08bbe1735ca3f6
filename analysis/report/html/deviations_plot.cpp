#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/report/figures.hpp"
#include "analysis/report/html/plot_data.hpp"
#include "analysis/report/html/plots.hpp"
#include "analysis/report/html/row_chart.hpp"

namespace longrun::html {

std::string deviations_plot(const Report& report, const Findings& findings) {
  constexpr double usual = 2;
  const double total = total_count(findings.outcomes);
  std::vector<ChartRow> rows;
  for (const OutcomeRow& outcome : findings.outcomes) {
    if (const std::optional<double> z = deviation_of(outcome, total)) {
      rows.push_back(
          {.name = outcome.name, .figure = fmt::format("{:+.1f}", *z), .dot = z, .stands_out = std::abs(*z) > usual});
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

}  // namespace longrun::html
