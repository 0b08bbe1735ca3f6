#include "analysis/report/html/row_chart.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/report/figures.hpp"
#include "analysis/report/table_cells.hpp"
#include "engine/support/text.hpp"

namespace longrun::html {
namespace {

constexpr double widest_name = 165;

std::string fitted_name(const std::string& name) {
  std::string whole = printable(name);
  if (text_width(whole) <= widest_name) {
    return whole;
  }
  std::size_t end = 0;
  while (text_width(whole.substr(0, end)) < widest_name - 20) {
    end += std::max<std::size_t>(1, utf8_length(std::string_view(whole).substr(end)));
  }
  return whole.substr(0, end) + "…";
}

}  // namespace

std::vector<double> values_of(const std::vector<ChartRow>& rows) {
  std::vector<double> values;
  for (const ChartRow& row : rows) {
    for (const std::optional<double>& value : {row.bar, row.dot, row.tick}) {
      if (value) {
        values.push_back(*value);
      }
    }
    if (row.interval) {
      values.insert(values.end(), {row.interval->low, row.interval->high});
    }
  }
  return values;
}

Axis share_axis(const std::string& title, const std::vector<ChartRow>& rows) {
  std::vector<double> values = values_of(rows);
  std::erase_if(values, [](double value) { return value <= 0; });
  if (!values.empty() && std::ranges::max(values) > 100 * std::ranges::min(values)) {
    values.insert(values.end(), {std::ranges::min(values) / 3, 1});
    return Axis::logarithmic(title, values, Unit::percent, 3);
  }
  values.push_back(0);
  return Axis::linear(title, values, Unit::percent, 4);
}

Svg row_chart(const std::vector<ChartRow>& rows, const Axis& axis, const std::optional<Interval>& band) {
  double left = 24;
  double right = drawing_width - 16;
  for (const ChartRow& row : rows) {
    left = std::max(left, 16 + text_width(fitted_name(row.name)));
    right = std::min(right, drawing_width - 12 - text_width(row.figure));
  }
  const double pitch = rows.size() > 8 ? 19 : 26;
  const double bottom = 4 + (pitch * static_cast<double>(rows.size()));
  const auto x_of = [&](double value) { return std::lerp(left, right, axis.share(value)); };
  Svg svg(bottom + bottom_axis_height);
  if (band) {
    svg.box({x_of(band->low), 0}, {x_of(band->high), bottom}, "band");
  }
  draw_bottom_axis(svg, axis, {left, 0}, {right, bottom});
  if (band) {
    const double middle = x_of((band->low + band->high) / 2);
    svg.line({{middle, 0}, {middle, bottom}}, "exact");
  }
  double y = 2 - (pitch / 2);
  for (const ChartRow& row : rows) {
    y += pitch;
    svg.begin_tip(row.name + ": " + row.figure);
    svg.text({left - 10, y}, fitted_name(row.name), "name end");
    svg.text({drawing_width - 1, y}, row.figure, "end");
    if (row.bar) {
      svg.box({x_of(0), y - (0.3 * pitch)}, {x_of(*row.bar), y + (0.3 * pitch)}, "bar");
    }
    if (row.interval) {
      svg.line({{x_of(row.interval->low), y}, {x_of(row.interval->high), y}}, "line");
    }
    if (row.dot && row.stands_out) {
      svg.diamond({x_of(*row.dot), y}, "warm");
    } else if (row.dot) {
      svg.circle({x_of(*row.dot), y}, 4, "dot");
    }
    if (row.tick) {
      svg.line({{x_of(*row.tick), y - (0.44 * pitch)}, {x_of(*row.tick), y + (0.44 * pitch)}}, "tick");
    }
    svg.end_tip();
  }
  return svg;
}

std::string short_percent(double share) { return show_number(rounded(100 * share, 3)) + "%"; }

}  // namespace longrun::html
