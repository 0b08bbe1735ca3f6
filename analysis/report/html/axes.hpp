#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/report/html/svg.hpp"

namespace longrun::html {

enum class Unit : std::uint8_t { number, whole, percent };

/// A scale that covers some values, with round figures for ticks.
class Axis {
 public:
  struct Tick {
    double value = 0;
    std::string label;
  };

  /// It starts and ends on a tick, and takes at most about `steps` steps between them.
  static Axis linear(std::string title, const std::vector<double>& values, Unit unit, int steps = 5);
  /// Only values above 0 count.
  static Axis logarithmic(const std::string& title, std::vector<double> values, Unit unit, int steps = 5);

  /// From 0 at the low end to 1 at the high end. A value outside is drawn at the end that it passes.
  [[nodiscard]] double share(double value) const;
  [[nodiscard]] const std::string& title() const { return title_; }
  [[nodiscard]] const std::vector<Tick>& ticks() const { return ticks_; }

 private:
  std::string title_;
  bool is_logarithmic_ = false;
  double low_ = 0;
  double high_ = 1;
  std::vector<Tick> ticks_;
};

/// Draws an axis under the rectangle between these corners, with its grid lines up through it.
void draw_bottom_axis(Svg& svg, const Axis& axis, Point top_left, Point bottom_right);

/// The height that a bottom axis takes, with its title.
inline constexpr double bottom_axis_height = 40;

/// A drawing with two labelled axes.
class Chart : public Svg {
 public:
  Chart(Axis across, Axis up);

  [[nodiscard]] Point at(double x, double y) const;
  [[nodiscard]] std::vector<Point> along(const std::vector<double>& xs, const std::vector<double>& ys) const;
  /// It is left out if a line along it would hide it.
  void band(const std::vector<double>& xs, const std::vector<double>& lows, const std::vector<double>& highs,
            std::string_view style);
  /// A line right across the chart.
  void level(double y, std::string_view style);

 private:
  Axis across_;
  Axis up_;
  Point top_left_;
  Point bottom_right_;
};

/// A generous guess, since the reader's font is not known.
double text_width(std::string_view words);

}  // namespace longrun::html
