#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/report/figures.hpp"
#include "analysis/report/html/plot_data.hpp"
#include "analysis/report/html/plots.hpp"
#include "analysis/report/html/row_chart.hpp"
#include "analysis/report/html/svg.hpp"
#include "analysis/report/report_view.hpp"

namespace longrun::html {
namespace {

ChartRow return_row(const std::string& name, double share) {
  return {.name = name, .figure = short_percent(share), .bar = share};
}

std::vector<ChartRow> return_rows(const Findings& findings, std::string_view table_key) {
  std::vector<ChartRow> rows;
  std::ranges::transform(names_of(findings, table_key), numbers_of(findings, table_key, "rtp"),
                         std::back_inserter(rows), return_row);
  std::erase_if(rows, [](const ChartRow& row) { return row.bar == 0; });
  return rows;
}

std::vector<ChartRow> rows_with_sources(const Findings& findings, std::string_view key) {
  const std::vector<std::string> sources = names_of(findings, key, "source");
  std::vector<ChartRow> rows;
  std::ranges::transform(names_of(findings, key), numbers_of(findings, key, "rtp"), std::back_inserter(rows),
                         return_row);
  for (std::size_t i = 0; i < std::min(rows.size(), sources.size()); ++i) {
    rows[i].name = sources[i] + ": " + rows[i].name;
  }
  std::erase_if(rows, [](const ChartRow& row) { return row.bar == 0; });
  return rows;
}

std::vector<ChartRow> with_more_rows(std::vector<ChartRow> rows, const std::vector<ChartRow>& more) {
  rows.insert(rows.end(), more.begin(), more.end());
  return rows;
}

// Whether some part of a slot's return is not among these wins. A part that is not known has an empty cell.
bool leaves_out_a_part(const Findings& findings, const std::vector<ChartRow>& wins) {
  double rest = 0;
  for (const double share : numbers_of(findings, "return_split", "rtp")) {
    rest += std::max(share, 0.0);
  }
  std::ranges::for_each(wins, [&](const ChartRow& row) { rest -= std::max(row.bar.value_or(0), 0.0); });
  const std::vector<std::string> shares = names_of(findings, "return_split", "rtp");
  return rest > 1e-6 || std::ranges::count(shares, show_cell(Cell(), Style::text)) > 0;
}

// This plot is of interest only where the pays differ, since otherwise it repeats the outcomes' chances.
std::vector<ChartRow> rows_from_outcomes(const std::vector<OutcomeRow>& outcomes) {
  std::vector<ChartRow> rows;
  std::optional<Fraction> last_pay;
  bool pays_differ = false;
  for (const OutcomeRow& outcome : outcomes) {
    // With extra stakes, the pays add up to more than the return.
    if (!outcome.pay || !outcome.probability || outcome.stake) {
      return {};
    }
    if (*outcome.pay > 0 && outcome.probability->value > 0) {
      rows.push_back(return_row(outcome.name, to_double(*outcome.pay) * outcome.probability->value));
      pays_differ = pays_differ || last_pay.value_or(*outcome.pay) != *outcome.pay;
      last_pay = outcome.pay;
    }
  }
  return pays_differ ? rows : std::vector<ChartRow>();
}

std::string return_figure(Caption caption, std::vector<ChartRow> rows) {
  constexpr std::size_t max_named = 14;
  if (rows.size() < 2) {
    return "";
  }
  std::ranges::stable_sort(rows, std::greater(), &ChartRow::bar);
  if (rows.size() > max_named) {
    double rest = 0;
    for (std::size_t i = max_named; i < rows.size(); ++i) {
      rest += rows[i].bar.value_or(0);
    }
    caption.text += fmt::format(" The other {} add {}.", rows.size() - max_named, short_percent(rest));
    rows.resize(max_named);
  }
  std::vector<double> values = values_of(rows);
  values.push_back(0);
  return figure(caption, row_chart(rows, Axis::linear("Return, of the stake", values, Unit::percent, 4)));
}

constexpr std::size_t lines_across = 5;
constexpr std::size_t lines_in_figure = 20;
constexpr double label_height = 18;

// `rows` has, for each reel, the row of each line.
std::string lines_figure(const std::vector<std::vector<double>>& rows, const std::vector<double>& heights,
                         std::size_t first, std::size_t end) {
  const double pitch = drawing_width / lines_across;
  const double cell = std::min(14.0, (pitch - 10) / static_cast<double>(rows.size()));
  const double band = label_height + (cell * std::ranges::max(heights)) + 8;
  const std::size_t bands = (end - first + lines_across - 1) / lines_across;
  Svg svg(band * static_cast<double>(bands));
  for (std::size_t line = first; line < end; ++line) {
    const std::size_t band_number = (line - first) / lines_across;
    const Point corner{pitch * static_cast<double>((line - first) % lines_across),
                       (band * static_cast<double>(band_number)) + label_height};
    svg.text({corner.x, corner.y - (label_height / 2)}, std::to_string(line + 1), "");
    std::vector<Point> path;
    for (std::size_t reel = 0; reel < rows.size(); ++reel) {
      const double left = corner.x + (cell * static_cast<double>(reel));
      for (int row = 1; row <= heights[reel]; ++row) {
        const double top = corner.y + (cell * (row - 1));
        svg.box({left, top}, {left + cell - 1, top + cell - 1}, row == rows[reel][line] ? "core" : "wash");
      }
      path.push_back({left + (cell / 2), corner.y + (cell * (rows[reel][line] - 0.5))});
    }
    svg.line(path, "line");
  }
  return figure({.kind = "lines",
                 .title = fmt::format("Lines {} to {}", first + 1, end),
                 .text = "The cell that each line takes on each reel."},
                svg);
}

}  // namespace

std::string return_plots(const Findings& findings) {
  std::vector<ChartRow> wins =
      with_more_rows(return_rows(findings, "combinations"), rows_with_sources(findings, "prize_returns"));
  const bool is_partial = !wins.empty() && leaves_out_a_part(findings, wins);
  wins = wins.empty() ? rows_from_outcomes(findings.outcomes) : wins;
  const std::vector<ChartRow> sources = return_rows(findings, "return_sources");
  // What a run observed stands in for what is not known exactly.
  const auto kind_of = [](const std::vector<ChartRow>& exact) { return exact.empty() ? "observed" : "exact"; };
  return return_figure(
             {.kind = "return-wins",
              .title = "The wins that pay the most back",
              .text = fmt::format("What each adds to the {} return.{}", kind_of(wins),
                                  is_partial ? " Wins that have no exact figure of their own are left out." : "")},
             wins.empty() ? with_more_rows(rows_with_sources(findings, "breakdown_combinations"),
                                           rows_with_sources(findings, "breakdown_prizes"))
                          : wins) +
         return_figure({.kind = "return-sources",
                        .title = "Where the return comes from",
                        .text = fmt::format("What each part of the game adds to the {} return.", kind_of(sources))},
                       sources.empty() ? return_rows(findings, "observed_sources") : sources);
}

std::string lines_plots(const Findings& findings) {
  std::vector<std::vector<double>> rows;
  const std::vector<double> heights = numbers_of(findings, "window", "rows");
  while (rows.size() < heights.size()) {
    rows.push_back(numbers_of(findings, "lines", fmt::format("reel_{}", rows.size() + 1)));
  }
  const std::size_t count = rows.empty() ? 0 : std::ranges::min(rows, {}, &std::vector<double>::size).size();
  std::string figures;
  for (std::size_t first = 0; first < count; first += lines_in_figure) {
    figures += lines_figure(rows, heights, first, std::min(count, first + lines_in_figure));
  }
  return figures;
}

}  // namespace longrun::html
