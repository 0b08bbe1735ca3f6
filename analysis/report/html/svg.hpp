#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace longrun::html {

/// Every drawing is this many units wide, so that its text has one size on a page, and is legible on a phone.
inline constexpr double drawing_width = 420;

struct Point {
  double x = 0;
  double y = 0;
};

/// Shapes take their looks from a class of the style sheet.
class Svg {
 public:
  explicit Svg(double height) : height_(height) {}

  void line(const std::vector<Point>& points, std::string_view style);
  void area(const std::vector<Point>& points, std::string_view style, double opacity = 1);
  void box(Point corner, Point opposite, std::string_view style);
  void circle(Point centre, double radius, std::string_view style);
  void diamond(Point centre, std::string_view style);
  /// Centred on `at` from top to bottom, and turned about it by `degrees`.
  void text(Point at, std::string_view words, std::string_view style, double degrees = 0);

  /// What is drawn until `end_tip` shows these words under the pointer.
  void begin_tip(std::string_view words);
  void end_tip();

  [[nodiscard]] bool has_shape(std::string_view style) const;
  [[nodiscard]] std::string markup(std::string_view description) const;

 private:
  double height_;
  std::string shapes_;
};

struct LegendEntry {
  enum class Shape : std::uint8_t { box, line, tick, dot, diamond };

  Shape shape = Shape::box;
  std::string style;
  std::string label;
};

struct Caption {
  /// The figure's class, which says what kind of plot it is.
  std::string kind;
  std::string title;
  /// What it shows, in words.
  std::string text;
  /// An entry is left out if nothing is drawn in its style.
  std::vector<LegendEntry> legend;
};

std::string figure(const Caption& caption, const Svg& svg);

}  // namespace longrun::html
