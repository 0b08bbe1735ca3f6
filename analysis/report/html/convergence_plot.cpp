#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/report/figures.hpp"
#include "analysis/report/html/axes.hpp"
#include "analysis/report/html/plot_data.hpp"
#include "analysis/report/html/plots.hpp"
#include "analysis/report/report_view.hpp"

namespace longrun::html {

std::string convergence_plot(const Report& report, const Findings& findings) {
  // The early swings of a long run would flatten all that follows.
  constexpr std::size_t max_points = 11;
  const std::vector<double> all_rounds = numbers_of(findings, "convergence", "rounds");
  const std::vector<double> all_returns = numbers_of(findings, "convergence", "rtp");
  const std::vector<Cell> all_lows = cells_of(findings, "convergence", "band_low");
  const std::vector<double> all_highs = numbers_of(findings, "convergence", "band_high");
  const Metric* rtp = find_metric(findings, "rtp");
  if (all_returns.size() < 2 || all_rounds.size() != all_returns.size() || rtp == nullptr) {
    return "";
  }
  const std::size_t first = all_rounds.size() - std::min(max_points, all_rounds.size());
  const std::vector<double> rounds(all_rounds.begin() + static_cast<std::ptrdiff_t>(first), all_rounds.end());
  const std::vector<double> returns(all_returns.begin() + static_cast<std::ptrdiff_t>(first), all_returns.end());
  std::vector<double> band_rounds;
  std::vector<double> lows;
  std::vector<double> highs;
  std::vector<double> heights = returns;
  for (std::size_t i = first; i < std::min(all_lows.size(), all_highs.size()); ++i) {
    if (const std::optional<double> low = number_in(all_lows[i])) {
      band_rounds.push_back(all_rounds[i]);
      lows.push_back(*low);
      highs.push_back(all_highs[i]);
      heights.insert(heights.end(), {*low, all_highs[i]});
    }
  }
  heights.push_back(rtp->exact ? rtp->exact->value : returns.back());

  using enum LegendEntry::Shape;
  Chart chart(Axis::logarithmic("Rounds played", rounds, Unit::whole),
              Axis::linear("Return so far", heights, Unit::percent, 7));
  Caption caption{.kind = "convergence",
                  .title = "The return as the run goes on",
                  .text = fmt::format("It ends at {}.", show_percent(returns.back())),
                  .legend = {{line, "line", "Observed"}}};
  if (lows.size() == 1) {
    chart.line({chart.at(band_rounds[0], lows[0]), chart.at(band_rounds[0], highs[0])}, "strip");
  } else if (!lows.empty()) {
    chart.band(band_rounds, lows, highs, "band");
  }
  if (rtp->exact) {
    chart.level(rtp->exact->value, "exact");
    caption.legend.push_back({line, "exact", "Exact, " + show_percent(rtp->exact->value)});
  }
  if (!lows.empty()) {
    const std::string level = show_number(100 * confidence_of(report)) + "%";
    const bool is_inside = returns.back() >= lows.back() && returns.back() <= highs.back();
    caption.text =
        fmt::format("It ends at {}, {} the band that holds {} of a correct game's runs at each length.{}",
                    show_percent(returns.back()), is_inside ? "inside" : "outside", level,
                    lows.size() < rounds.size() ? " The band is not worked out for the shorter lengths." : "");
    caption.legend.push_back({box, "band", level + " band"});
  }
  chart.line(chart.along(rounds, returns), "line");
  for (std::size_t i = 0; i < rounds.size(); ++i) {
    chart.begin_tip(fmt::format("{} rounds: {}", show_fixed(rounds[i], 0), show_percent(returns[i])));
    chart.circle(chart.at(rounds[i], returns[i]), 3, "dot");
    chart.end_tip();
  }
  return figure(caption, chart);
}

}  // namespace longrun::html
