#include <cstddef>
#include <string>
#include <vector>

#include "analysis/report/figures.hpp"
#include "analysis/report/html/plot_data.hpp"
#include "analysis/report/html/plots.hpp"
#include "analysis/report/html/row_chart.hpp"

namespace longrun::html {
namespace {

std::string throughput_plot(const Findings& findings, const std::string& key, const std::string& title) {
  const std::vector<std::string> names = names_of(findings, "throughput");
  const std::vector<double> rates = numbers_of(findings, "throughput", key);
  const std::vector<double> threads = numbers_of(findings, "throughput", "threads");
  std::vector<ChartRow> rows;
  for (std::size_t i = 0; i < rates.size(); ++i) {
    if (rates.size() <= max_chart_rows || threads[i] == threads.front() || threads[i] == threads.back()) {
      rows.push_back({.name = names[i], .figure = show_number(rates[i] / 1e9), .bar = rates[i] / 1e9});
    }
  }
  if (rows.size() < 2) {
    return "";
  }
  std::vector<double> values = values_of(rows);
  values.push_back(0);
  return figure({.kind = "throughput",
                 .title = title,
                 .text = rows.size() < rates.size() ? "Longer is faster. The table has the thread counts in between."
                                                    : "Longer is faster."},
                row_chart(rows, Axis::linear("Billions a second", values, Unit::number, 4)));
}

}  // namespace

std::string throughput_plots(const Findings& findings) {
  return throughput_plot(findings, "words_per_second", "32-bit words") +
         throughput_plot(findings, "draws_per_second", "Bounded draws");
}

}  // namespace longrun::html
