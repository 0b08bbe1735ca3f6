#include <fmt/format.h>

#include <algorithm>

#include "analysis/report/figures.hpp"
#include "analysis/report/html/axes.hpp"
#include "analysis/report/html/plot_data.hpp"
#include "analysis/report/html/plots.hpp"
#include "analysis/report/html/row_chart.hpp"

namespace longrun::html {

std::string still_playing_plot(const Findings& findings) {
  const auto column = [&](std::string_view key) { return numbers_of(findings, "still_playing", key); };
  const std::vector<double> rounds = column("rounds");
  const std::vector<double> shares = column("observed");
  constexpr std::size_t min_points = 3;
  if (rounds.size() < min_points || shares.size() != rounds.size()) {
    return "";
  }
  Chart chart(Axis::logarithmic("Rounds played", rounds, Unit::whole),
              Axis::linear("Still playing", {0, 1}, Unit::percent));
  chart.band(rounds, column("interval_low"), column("interval_high"), "band");
  chart.line(chart.along(rounds, shares), "line");
  const auto last_with_half = std::max<std::size_t>(
      1, static_cast<std::size_t>(std::ranges::count_if(shares, [](double share) { return share >= 0.5; })));
  using enum LegendEntry::Shape;
  return figure({.kind = "still-playing",
                 .title = "How long the sessions last",
                 .text = fmt::format("After {} rounds, {} are still playing.", show_number(rounds[last_with_half - 1]),
                                     short_percent(shares[last_with_half - 1])),
                 .legend = {{line, "line", "Observed"}, {box, "band", "Interval"}}},
                chart);
}

}  // namespace longrun::html
