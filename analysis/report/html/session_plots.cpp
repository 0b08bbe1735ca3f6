#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analysis/report/figures.hpp"
#include "analysis/report/html/axes.hpp"
#include "analysis/report/html/plot_data.hpp"
#include "analysis/report/html/plots.hpp"
#include "analysis/report/html/row_chart.hpp"
#include "engine/support/text.hpp"

namespace longrun::html {
namespace {

// Six digits would round a large bankroll to one that no session had.
std::string show_amount(double money) {
  std::string text = show_fixed(money, 4);
  text.erase(text.find_last_not_of('0') + 1);
  return text.substr(0, text.find_last_not_of('.') + 1);
}

}  // namespace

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
                                     show_amount(median.front()), show_amount(median.back())),
                 .legend = {{line, "line", "Median"},
                            {box, "core", "Middle 50%"},
                            {box, "band", "Middle 90%"},
                            {line, "exact", "Start"}}},
                chart);
}

std::string final_bankroll_plot(const Report& report, const Findings& findings) {
  const std::vector<double> froms = numbers_of(findings, "final_bankrolls", "from");
  const std::vector<double> tos = numbers_of(findings, "final_bankrolls", "to");
  const std::vector<double> leasts = numbers_of(findings, "final_bankrolls", "least");
  const std::vector<double> mosts = numbers_of(findings, "final_bankrolls", "most");
  std::vector<double> shares = numbers_of(findings, "final_bankrolls", "count");
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  if (total <= 0 || std::min({froms.size(), tos.size(), leasts.size(), mosts.size()}) < shares.size()) {
    return "";
  }
  std::ranges::transform(shares, shares.begin(), [&](double count) { return count / total; });
  Caption caption{.kind = "final-bankrolls",
                  .title = "What the sessions end with",
                  .legend = {{LegendEntry::Shape::box, "bar", "Sessions"}}};
  const auto range_of = [&](std::size_t i) {
    return show_amount(leasts[i]) + (mosts[i] > leasts[i] ? " to " + show_amount(mosts[i]) : "");
  };
  const auto commonest = static_cast<std::size_t>(std::ranges::max_element(shares) - shares.begin());
  caption.text =
      fmt::format("The tallest bar is the {} that end with {}.", short_percent(shares[commonest]), range_of(commonest));
  // The last row may gather a long thin tail.
  if (tos.back() - froms.back() > 1.001 * (tos.front() - froms.front()) + 1e-9) {
    caption.text +=
        fmt::format(" Not drawn: {} end with {}.", short_percent(shares.back()), range_of(shares.size() - 1));
    shares.pop_back();
  }
  const double start = number_in(find_field(report.run, "bankroll")).value_or(froms.front());
  const double tallest = std::ranges::max(shares);
  Chart chart(Axis::linear("Final bankroll", {froms.front(), tos[shares.size() - 1], start}, Unit::whole, 7),
              Axis::linear("Share of sessions", {0, tallest}, Unit::percent));
  for (std::size_t i = 0; i < shares.size(); ++i) {
    if (shares[i] > 0) {
      const Point foot = chart.at(froms[i], 0);
      const Point top = chart.at(tos[i], shares[i]);
      chart.begin_tip(range_of(i) + ": " + short_percent(shares[i]));
      const double margin = std::max(0.0, (6 - (top.x - foot.x)) / 2);
      chart.box({foot.x - margin, foot.y}, {top.x + margin, std::min(top.y, foot.y - 1)}, "bar");
      chart.end_tip();
    }
  }
  chart.line({chart.at(start, 0), chart.at(start, 1)}, "exact");
  caption.legend.push_back({LegendEntry::Shape::line, "exact", "Start"});
  return figure(caption, chart);
}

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
                 .text = fmt::format("After {}, {} are still playing.",
                                     counted(static_cast<std::uint64_t>(rounds[last_with_half - 1]), "round"),
                                     short_percent(shares[last_with_half - 1])),
                 .legend = {{line, "line", "Observed"}, {box, "band", "Interval"}}},
                chart);
}

}  // namespace longrun::html
