#include <fmt/format.h>

#include <algorithm>

#include "analysis/report/html/plot_data.hpp"
#include "analysis/report/html/plots.hpp"
#include "analysis/report/html/svg.hpp"

namespace longrun::html {
namespace {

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
