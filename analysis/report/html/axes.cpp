#include "analysis/report/html/axes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/report/figures.hpp"
#include "engine/support/text.hpp"

namespace longrun::html {
namespace {

constexpr double chart_height = 280;

double round_step(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= least * (1 - 1e-9)) {
      return factor * power;
    }
  }
  return 10 * power;
}

// A label has just enough digits to tell ticks that are `step` apart.
std::string tick_label(double value, double step, Unit unit) {
  if (value == 0) {
    return unit == Unit::percent ? "0%" : "0";
  }
  const double scale = unit == Unit::percent ? 100 : 1;
  const char* sign = unit == Unit::percent ? "%" : "";
  const int power = static_cast<int>(std::floor(std::log10(scale * step) + 1e-9));
  if (power >= 15 || std::abs(scale * value) < 1e-4) {
    return fmt::format("{:.3g}{}", scale * value, sign);
  }
  for (const auto& [digits, letter] : {std::pair{12, "T"}, {9, "B"}, {6, "M"}, {3, "k"}}) {
    if (power >= digits) {
      return show_fixed(scale * value / std::pow(10, digits), 0) + letter + sign;
    }
  }
  return show_fixed(scale * value, std::max(0, -power)) + sign;
}

}  // namespace

Axis Axis::linear(std::string title, const std::vector<double>& values, Unit unit, int steps) {
  auto [low, high] = std::ranges::minmax(values);
  if (high - low <= 1e-12 * std::abs(high)) {
    const double margin = high == 0 ? 1 : std::abs(high) / 10;
    low -= low == 0 ? 0 : margin;
    high += margin;
  }
  const double step = std::max(round_step((high - low) / steps), unit == Unit::whole ? 1.0 : 0.0);
  const std::int64_t first = std::llround(std::floor((low / step) + 1e-9));
  const std::int64_t last = std::max<std::int64_t>(first + 1, std::llround(std::ceil((high / step) - 1e-9)));
  Axis axis;
  axis.title_ = std::move(title);
  for (std::int64_t i = first; i <= last; ++i) {
    const double value = static_cast<double>(i) * step;
    axis.ticks_.push_back({value, tick_label(value, step, unit)});
  }
  axis.low_ = axis.ticks_.front().value;
  axis.high_ = axis.ticks_.back().value;
  return axis;
}

Axis Axis::logarithmic(const std::string& title, std::vector<double> values, Unit unit, int steps) {
  std::erase_if(values, [](double value) { return value <= 0; });
  const auto [low, high] = std::ranges::minmax(values.empty() ? std::vector{1.0} : values);
  Axis axis;
  axis.title_ = title + " (log scale)";
  axis.is_logarithmic_ = true;
  axis.low_ = std::log10(low);
  axis.high_ = std::log10(high);
  if (axis.high_ - axis.low_ < 2) {
    axis.low_ = std::floor(axis.low_);
    axis.high_ = std::max(axis.low_ + 1, axis.high_);
  }
  const int stride = static_cast<int>(std::ceil((axis.high_ - axis.low_) / steps));
  for (int power = static_cast<int>(std::floor(axis.high_ + 1e-9)); power >= axis.low_ - 1e-9; power -= stride) {
    const double value = std::pow(10, power);
    axis.ticks_.push_back({value, tick_label(value, value, unit)});
  }
  return axis;
}

double Axis::share(double value) const {
  if (is_logarithmic_ && value <= 0) {
    return 0;
  }
  return std::clamp(((is_logarithmic_ ? std::log10(value) : value) - low_) / (high_ - low_), 0.0, 1.0);
}

double text_width(std::string_view words) {
  // Every column is as wide as a common letter, and then the narrow and wide ones of ASCII are corrected.
  double width = 7.3 * static_cast<double>(display_width(words));
  for (const char letter : words) {
    if (std::string_view(" ,.:;-iljtfr()").find(letter) != std::string_view::npos) {
      width -= 3.1;
    } else if ((letter >= 'A' && letter <= 'Z') || letter == '%' || letter == 'm' || letter == 'w') {
      width += 2.2;
    }
  }
  return width;
}

void draw_bottom_axis(Svg& svg, const Axis& axis, Point top_left, Point bottom_right) {
  const auto [right, bottom] = bottom_right;
  std::vector<std::pair<double, double>> labelled;
  for (const auto& [value, label] : axis.ticks()) {
    const double x = std::lerp(top_left.x, right, axis.share(value));
    svg.line({{x, top_left.y}, {x, bottom}}, "grid");
    svg.line({{x, bottom}, {x, bottom + 4}}, "frame");
    const double half = text_width(label) / 2;
    const double centre = std::min(x, drawing_width - half);
    if (std::ranges::all_of(labelled,
                            [&](const auto& other) { return std::abs(centre - other.first) > half + other.second; })) {
      svg.text({centre, bottom + 13}, label, "middle");
      labelled.emplace_back(centre, half);
    }
  }
  svg.line({{top_left.x, bottom}, bottom_right}, "frame");
  const double centre = std::min((top_left.x + right) / 2, drawing_width - (0.58 * text_width(axis.title())));
  svg.text({centre, bottom + 31}, axis.title(), "axis middle");
}

Chart::Chart(Axis across, Axis up)
    : Svg(chart_height),
      across_(std::move(across)),
      up_(std::move(up)),
      top_left_{.y = 10},
      bottom_right_{.x = drawing_width - 14, .y = chart_height - bottom_axis_height} {
  for (const Axis::Tick& tick : up_.ticks()) {
    top_left_.x = std::max(top_left_.x, 26 + text_width(tick.label));
  }
  for (const auto& [value, label] : up_.ticks()) {
    level(value, "grid");
    text({top_left_.x - 6, at(0, value).y}, label, "end");
  }
  text({8, (top_left_.y + bottom_right_.y) / 2}, up_.title(), "axis middle", -90);
  draw_bottom_axis(*this, across_, top_left_, bottom_right_);
}

Point Chart::at(double x, double y) const {
  return {.x = std::lerp(top_left_.x, bottom_right_.x, across_.share(x)),
          .y = std::lerp(bottom_right_.y, top_left_.y, up_.share(y))};
}

std::vector<Point> Chart::along(const std::vector<double>& xs, const std::vector<double>& ys) const {
  std::vector<Point> points;
  std::ranges::transform(xs, ys, std::back_inserter(points), [&](double x, double y) { return at(x, y); });
  return points;
}

void Chart::band(const std::vector<double>& xs, const std::vector<double>& lows, const std::vector<double>& highs,
                 std::string_view style) {
  std::vector<Point> outline = along(xs, highs);
  const std::vector<Point> lower = along(xs, lows);
  const auto is_thinner_than_line = [](Point high, Point low) { return low.y - high.y < 2; };
  if (std::ranges::equal(outline, lower, is_thinner_than_line)) {
    return;
  }
  outline.insert(outline.end(), lower.rbegin(), lower.rend());
  area(outline, style);
}

void Chart::level(double y, std::string_view style) {
  line({{top_left_.x, at(0, y).y}, {bottom_right_.x, at(0, y).y}}, style);
}

}  // namespace longrun::html
