#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/report/figures.hpp"
#include "analysis/report/html/plot_data.hpp"
#include "analysis/report/html/plots.hpp"
#include "analysis/report/html/row_chart.hpp"
#include "analysis/report/report_view.hpp"

namespace longrun::html {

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
