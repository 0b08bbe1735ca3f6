#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/report/figures.hpp"
#include "analysis/report/html/axes.hpp"
#include "analysis/report/html/plot_data.hpp"
#include "analysis/report/html/plots.hpp"

namespace longrun::html {

std::string bankroll_plot(const Report& report, const Findings& findings) {
  const auto column = [&](std::string_view key) { return numbers_of(findings, "bankroll_over_time", key); };
  const std::vector<double> rounds = column("rounds");
  const std::vector<double> median = column("p50");
  if (rounds.size() < 2 || median.empty()) {
    return "";
  }
  // Strategies that are compared share a scale.
  std::vector<double> heights;
  for (const char* key : {"p5", "p95"}) {
    std::ranges::copy(column(key), std::back_inserter(heights));
    for (const Part& part : report.parts) {
      std::ranges::copy(numbers_of(part, "bankroll_over_time", key), std::back_inserter(heights));
    }
  }
  Chart chart(rounds.back() > 50 ? Axis::logarithmic("Rounds played", rounds, Unit::whole)
                                 : Axis::linear("Rounds played", rounds, Unit::whole),
              Axis::linear("Bankroll", heights, Unit::whole));
  if (column("p5") != column("p25") || column("p95") != column("p75")) {
    chart.band(rounds, column("p5"), column("p95"), "band");
  }
  chart.band(rounds, column("p25"), column("p75"), "core");
  chart.level(median.front(), "exact");
  chart.line(chart.along(rounds, median), "line");
  using enum LegendEntry::Shape;
  return figure({.kind = "bankroll",
                 .title = "The bankroll over a session",
                 .text = fmt::format("The median goes from {} to {}. A session that is over stays where it ended.",
                                     show_number(median.front()), show_number(median.back())),
                 .legend = {{line, "line", "Median"},
                            {box, "core", "Middle 50%"},
                            {box, "band", "Middle 90%"},
                            {line, "exact", "Start"}}},
                chart);
}

}  // namespace longrun::html
