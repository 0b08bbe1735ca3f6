#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/report/figures.hpp"
#include "analysis/report/html/plot_data.hpp"
#include "analysis/report/html/plots.hpp"
#include "analysis/report/html/row_chart.hpp"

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

std::vector<ChartRow> observed_combination_rows(const Findings& findings) {
  constexpr std::string_view key = "breakdown_combinations";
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

// This plot is of interest only where the pays differ, since otherwise it repeats the outcomes' chances.
std::vector<ChartRow> rows_from_outcomes(const std::vector<OutcomeRow>& outcomes) {
  std::vector<ChartRow> rows;
  std::optional<Fraction> last_pay;
  bool pays_differ = false;
  for (const OutcomeRow& outcome : outcomes) {
    if (!outcome.pay || !outcome.probability) {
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

}  // namespace

std::string return_plots(const Findings& findings) {
  std::vector<ChartRow> wins = return_rows(findings, "combinations");
  wins = wins.empty() ? rows_from_outcomes(findings.outcomes) : wins;
  const std::vector<ChartRow> sources = return_rows(findings, "return_sources");
  // What a run observed stands in for what is not known exactly.
  const auto kind_of = [](const std::vector<ChartRow>& exact) { return exact.empty() ? "observed" : "exact"; };
  return return_figure({.kind = "return-wins",
                        .title = "The wins that pay the most back",
                        .text = fmt::format("What each adds to the {} return.", kind_of(wins))},
                       wins.empty() ? observed_combination_rows(findings) : wins) +
         return_figure({.kind = "return-sources",
                        .title = "Where the return comes from",
                        .text = fmt::format("What each part of the game adds to the {} return.", kind_of(sources))},
                       sources.empty() ? return_rows(findings, "observed_sources") : sources);
}

}  // namespace longrun::html
