#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/report/figures.hpp"
#include "analysis/report/html/axes.hpp"
#include "analysis/report/html/plot_data.hpp"
#include "analysis/report/html/plots.hpp"
#include "analysis/report/report_view.hpp"

namespace longrun::html {
namespace {

// One metric in the table `convergence`.
struct Series {
  const char* kind = "";
  std::string metric;
  /// The start of the keys of its band's columns.
  std::string band;
  const char* title = "";
  const char* axis = "";
  std::size_t first_row = 0;
};

std::string series_plot(const Report& report, const Findings& findings, const Series& series) {
  const auto from_first = [&](auto column) {
    column.erase(column.begin(),
                 column.begin() + static_cast<std::ptrdiff_t>(std::min(series.first_row, column.size())));
    return column;
  };
  const std::vector<double> rounds = from_first(numbers_of(findings, "convergence", "rounds"));
  const std::vector<double> values = from_first(numbers_of(findings, "convergence", series.metric));
  const std::vector<Cell> all_lows = from_first(cells_of(findings, "convergence", series.band + "_low"));
  const std::vector<double> all_highs = from_first(numbers_of(findings, "convergence", series.band + "_high"));
  const Metric* metric = find_metric(findings, series.metric);
  if (values.size() < 2 || rounds.size() != values.size() || metric == nullptr) {
    return "";
  }
  std::vector<double> band_rounds;
  std::vector<double> lows;
  std::vector<double> highs;
  std::vector<double> heights = values;
  for (std::size_t i = 0; i < std::min(all_lows.size(), all_highs.size()); ++i) {
    if (const std::optional<double> low = number_in(all_lows[i])) {
      band_rounds.push_back(rounds[i]);
      lows.push_back(*low);
      highs.push_back(all_highs[i]);
      heights.insert(heights.end(), {*low, all_highs[i]});
    }
  }
  heights.push_back(metric->exact ? metric->exact->value : values.back());

  using enum LegendEntry::Shape;
  Chart chart(Axis::logarithmic("Rounds played", rounds, Unit::whole),
              Axis::linear(series.axis, heights, Unit::percent, 7));
  Caption caption{.kind = series.kind,
                  .title = series.title,
                  .text = fmt::format("It ends at {}.", show_percent(values.back())),
                  .legend = {{line, "line", "Observed"}}};
  if (lows.size() == 1) {
    chart.line({chart.at(band_rounds[0], lows[0]), chart.at(band_rounds[0], highs[0])}, "strip");
  } else if (!lows.empty()) {
    chart.band(band_rounds, lows, highs, "band");
  }
  if (metric->exact) {
    chart.level(metric->exact->value, "exact");
    caption.legend.push_back({line, "exact", "Exact, " + show_percent(metric->exact->value)});
  }
  if (!lows.empty() && band_rounds.back() == rounds.back()) {
    const std::string level = show_number(100 * confidence_of(report)) + "%";
    const bool is_inside = values.back() >= lows.back() && values.back() <= highs.back();
    caption.text =
        fmt::format("It ends at {}, {} the band that holds {} of a correct game's runs at each length.{}",
                    show_percent(values.back()), is_inside ? "inside" : "outside", level,
                    lows.size() < rounds.size() ? " The band is not worked out for the shorter lengths." : "");
    caption.legend.push_back({box, "band", level + " band"});
  }
  chart.line(chart.along(rounds, values), "line");
  for (std::size_t i = 0; i < rounds.size(); ++i) {
    chart.begin_tip(fmt::format("{} rounds: {}", show_fixed(rounds[i], 0), show_percent(values[i])));
    chart.circle(chart.at(rounds[i], values[i]), 3, "dot");
    chart.end_tip();
  }
  return figure(caption, chart);
}

}  // namespace

std::string convergence_plots(const Report& report, const Findings& findings) {
  const auto plot = [&](const Series& series) { return series_plot(report, findings, series); };
  const auto column = [&](std::string_view key) { return numbers_of(findings, "convergence", key); };
  std::string plots = plot({"convergence", "rtp", "band", "The return as the run goes on", "Return so far"});
  // The early swings of a long run flatten all that follows, so its end is drawn again.
  constexpr std::size_t close_up_rows = 8;
  if (const std::size_t rows = column("rounds").size(); rows >= 2 * close_up_rows) {
    plots += plot({"convergence-end", "rtp", "band", "The return in the later rounds, close up", "Return so far",
                   rows - close_up_rows});
  }
  if (column("hit_frequency") != column("win_probability")) {
    plots += plot({"convergence-hits", "hit_frequency", "hit_frequency_band", "The hit frequency as the run goes on",
                   "Share of rounds that paid"});
  }
  return plots + plot({"convergence-wins", "win_probability", "win_probability_band",
                       "The chance of winning as the run goes on", "Share of rounds won"});
}

}  // namespace longrun::html
