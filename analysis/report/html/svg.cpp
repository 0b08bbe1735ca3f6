#include "analysis/report/html/svg.hpp"

#include <fmt/format.h>

#include "analysis/report/html/markup.hpp"

namespace longrun::html {
namespace {

std::string coordinates(const std::vector<Point>& points) {
  std::string text;
  for (const auto& [x, y] : points) {
    text += fmt::format("{}{:.1f},{:.1f}", text.empty() ? "" : " ", x, y);
  }
  return text;
}

const char* legend_path(LegendEntry::Shape shape) {
  switch (shape) {
    case LegendEntry::Shape::line:
      return "M0 6H22";
    case LegendEntry::Shape::tick:
      return "M11 0V12";
    case LegendEntry::Shape::dot:
      return "M7 6a4 4 0 1 0 8 0a4 4 0 1 0-8 0";
    case LegendEntry::Shape::diamond:
      return "M11 0l6 6-6 6-6-6z";
    case LegendEntry::Shape::box:
      break;
  }
  return "M0 0H22V12H0z";
}

}  // namespace

void Svg::line(const std::vector<Point>& points, std::string_view style) {
  shapes_ += fmt::format(R"(<polyline class="{}" points="{}"/>)", style, coordinates(points));
}

void Svg::area(const std::vector<Point>& points, std::string_view style, double opacity) {
  shapes_ += fmt::format(R"(<polygon class="{}" points="{}"{}/>)", style, coordinates(points),
                         opacity < 1 ? fmt::format(R"( fill-opacity="{:.2f}")", opacity) : "");
}

void Svg::box(Point corner, Point opposite, std::string_view style) {
  area({corner, {opposite.x, corner.y}, opposite, {corner.x, opposite.y}}, style);
}

void Svg::circle(Point centre, double radius, std::string_view style) {
  shapes_ +=
      fmt::format(R"(<circle class="{}" cx="{:.1f}" cy="{:.1f}" r="{:.1f}"/>)", style, centre.x, centre.y, radius);
}

void Svg::diamond(Point centre, std::string_view style) {
  const auto [x, y] = centre;
  area({{x, y - 6}, {x + 6, y}, {x, y + 6}, {x - 6, y}}, style);
}

void Svg::text(Point at, std::string_view words, std::string_view style, double degrees) {
  const std::string turn =
      degrees == 0 ? "" : fmt::format(R"svg( transform="rotate({:.1f} {:.1f} {:.1f})")svg", degrees, at.x, at.y);
  shapes_ += fmt::format(R"(<text class="{}" x="{:.1f}" y="{:.1f}" dy=".35em"{}>{}</text>)", style, at.x, at.y, turn,
                         escaped(words));
}

void Svg::begin_tip(std::string_view words) { shapes_ += fmt::format("\n<g><title>{}</title>", escaped(words)); }

void Svg::end_tip() { shapes_ += "</g>"; }

bool Svg::has_shape(std::string_view style) const {
  return shapes_.find(fmt::format(R"( class="{}")", style)) != std::string::npos;
}

std::string Svg::markup(std::string_view description) const {
  return fmt::format(R"(<svg viewBox="0 0 {:.0f} {:.0f}" role="img" aria-label="{}">{}</svg>)", drawing_width, height_,
                     escaped(description), shapes_);
}

std::string figure(const Caption& caption, const Svg& svg) {
  std::string legend;
  for (const LegendEntry& entry : caption.legend) {
    if (!svg.has_shape(entry.style)) {
      continue;
    }
    legend += fmt::format(R"(<li><svg viewBox="0 0 22 12" aria-hidden="true"><path class="{}" d="{}"/></svg>{}</li>)",
                          entry.style, legend_path(entry.shape), escaped(entry.label));
  }
  return fmt::format("<figure class=\"{}\"><figcaption>{}{}</figcaption>\n{}\n{}</figure>\n", caption.kind,
                     element("strong", caption.title), element("span", caption.text), svg.markup(caption.title),
                     legend.empty() ? "" : "<ul class=\"legend\">" + legend + "</ul>");
}

}  // namespace longrun::html
