#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/report/html/axes.hpp"
#include "longrun/analysis/report.hpp"

namespace longrun::html {

/// More rows than this are a table's job.
inline constexpr std::size_t max_chart_rows = 24;

struct ChartRow {
  std::string name;
  /// Written at the right.
  std::string figure;
  std::optional<double> bar;
  std::optional<double> dot;
  std::optional<Interval> interval;
  std::optional<double> tick;
  /// Its dot is drawn as a diamond.
  bool stands_out = false;
};

/// Every value that the rows draw.
std::vector<double> values_of(const std::vector<ChartRow>& rows);

/// An axis for bars of these shares, which is logarithmic if the small ones would not show otherwise.
Axis share_axis(const std::string& title, const std::vector<ChartRow>& rows);

/// One named row under another. `band` is shaded behind them all.
Svg row_chart(const std::vector<ChartRow>& rows, const Axis& axis, const std::optional<Interval>& band = std::nullopt);

/// Three significant digits: "21.8%", "0.463%".
std::string short_percent(double share);

}  // namespace longrun::html
