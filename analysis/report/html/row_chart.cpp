#include "analysis/report/html/row_chart.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "analysis/report/figures.hpp"
#include "analysis/report/table_cells.hpp"
#include "engine/support/text.hpp"

namespace longrun::html {
namespace {

constexpr double widest_name = 165;

std::size_t letter_length(std::string_view text) { return std::max<std::size_t>(1, utf8_length(text)); }

// Names tend to differ at their ends, so the middle goes.
std::string fitted_name(std::string_view name, double width) {
  if (text_width(name) <= width) {
    return std::string(name);
  }
  std::size_t head = 0;
  while (text_width(name.substr(0, head)) < (width / 2) - 20) {
    head += letter_length(name.substr(head));
  }
  // No part that fits has more bytes than this.
  std::size_t tail = std::max(head, name.size() - std::min(name.size(), static_cast<std::size_t>(width)));
  while (tail < name.size() && (utf8_length(name.substr(tail)) == 0 || text_width(name.substr(tail)) > width / 2)) {
    ++tail;
  }
  return std::string(name.substr(0, head)) + "…" + std::string(name.substr(tail));
}

struct RowNames {
  std::vector<std::string> names;
  /// Each has a line of its own above its row.
  bool stand_above = false;
};

// Names stand beside their rows, or above them if any is too long. Only a name wider than the plot is cut.
RowNames row_names(const std::vector<ChartRow>& rows) {
  std::vector<std::string> whole;
  std::ranges::transform(rows, std::back_inserter(whole), [](const ChartRow& row) { return printable(row.name); });
  const auto fitted = [&](std::size_t dropped) {
    std::vector<std::string> names(whole.size());
    std::ranges::transform(whole, names.begin(), [&](const std::string& name) {
      return fitted_name((dropped > 0 ? "…" : "") + name.substr(dropped), drawing_width);
    });
    return names;
  };
  if (std::ranges::all_of(whole, [](const std::string& name) { return text_width(name) <= widest_name; })) {
    return {.names = whole};
  }
  const std::set distinct(whole.begin(), whole.end());
  if (const std::vector names = fitted(0); std::set(names.begin(), names.end()).size() == distinct.size()) {
    return {.names = names, .stand_above = true};
  }
  const std::string& first = *distinct.begin();
  auto shared = static_cast<std::size_t>(std::ranges::mismatch(first, *distinct.rbegin()).in1 - first.begin());
  while (shared > 0 && utf8_length(std::string_view(first).substr(shared)) == 0) {
    --shared;
  }
  return {.names = fitted(shared), .stand_above = true};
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
  const auto [names, names_stand_above] = row_names(rows);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    left = std::max(left, names_stand_above ? 0 : 16 + text_width(names[i]));
    right = std::min(right, drawing_width - 12 - text_width(rows[i].figure));
  }
  const double pitch = rows.size() > 8 ? 19 : 26;
  const double name_height = names_stand_above ? 15 : 0;
  const double bottom = 4 + ((pitch + name_height) * static_cast<double>(rows.size()));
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
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const ChartRow& row = rows[i];
    y += pitch + name_height;
    svg.begin_tip(row.name + ": " + row.figure);
    svg.text({names_stand_above ? 0 : left - 10, y - name_height}, names[i], names_stand_above ? "name" : "name end");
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
