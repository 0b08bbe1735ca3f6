#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include <numbers>
#include "analysis/report/figures.hpp"
#include "analysis/report/html/plot_data.hpp"
#include "analysis/report/html/plots.hpp"
#include "analysis/report/html/svg.hpp"

namespace longrun::html {
namespace {

constexpr double wheel_height = 380;
constexpr Point wheel_centre{.x = drawing_width / 2, .y = wheel_height / 2};
constexpr double rim_radius = 187;
constexpr double pocket_radius = 160;
constexpr double expected_radius = 108;
constexpr double max_bar_length = 48;

struct Bin {
  std::string name;
  std::string colour;
  double count = 0;
  double expected = 0;
  /// In standard deviations.
  double deviation = 0;
};

std::vector<Bin> bins_of(const Report& report, const Findings& findings) {
  const std::vector<std::string> names = names_of(report, "wheel");
  const std::vector<std::string> colours = names_of(report, "wheel", "colour");
  const double total = total_count(findings.outcomes);
  std::vector<Bin> bins;
  for (std::size_t i = 0; i < std::min(names.size(), colours.size()) && total > 0; ++i) {
    const auto outcome = std::ranges::find(findings.outcomes, names[i], &OutcomeRow::name);
    if (outcome == findings.outcomes.end() || !outcome->probability) {
      return {};
    }
    const auto count = static_cast<double>(outcome->count.value_or(0));
    const double expected = total * outcome->probability->value;
    const double spread = std::sqrt(expected * (1 - outcome->probability->value));
    // A bin that cannot come up, and did, is infinitely far out.
    bins.push_back({.name = names[i],
                    .colour = colours[i] == "red" || colours[i] == "green" ? colours[i] : "black",
                    .count = count,
                    .expected = expected,
                    .deviation = count == expected ? 0 : (count - expected) / spread});
  }
  return bins;
}

// `turn` is the share of a full turn, clockwise from the top.
Point on_wheel(double turn, double radius) {
  const double angle = 2 * std::numbers::pi * turn;
  return {.x = wheel_centre.x + (radius * std::sin(angle)), .y = wheel_centre.y - (radius * std::cos(angle))};
}

std::vector<Point> wedge(double turn, double half, double inner, double outer) {
  return {on_wheel(turn - half, inner), on_wheel(turn, inner), on_wheel(turn + half, inner),
          on_wheel(turn + half, outer), on_wheel(turn, outer), on_wheel(turn - half, outer)};
}

std::string bin_in_words(const Bin& bin) {
  return fmt::format("{} came up {} times against {} expected ({})", bin.name, show_fixed(bin.count, 0),
                     show_fixed(bin.expected, bin.expected < 1000 ? 1 : 0),
                     std::isinf(bin.deviation) ? "impossible" : show_deviation(bin.deviation));
}

}  // namespace

std::string wheel_plot(const Report& report, const Findings& findings) {
  const std::vector<Bin> bins = bins_of(report, findings);
  if (bins.empty()) {
    return "";
  }
  double reach = 4;
  for (const Bin& bin : bins) {
    reach = std::max(reach, std::isinf(bin.deviation) ? 0 : std::ceil(std::abs(bin.deviation)));
  }
  const auto radius_of = [&](double deviation) {
    return expected_radius + (max_bar_length * std::clamp(deviation / reach, -1.0, 1.0));
  };
  Svg svg(wheel_height);
  svg.circle(wheel_centre, radius_of(2), "wash");
  svg.circle(wheel_centre, radius_of(-2), "paper");
  const double width = 1 / static_cast<double>(bins.size());
  for (std::size_t i = 0; i < bins.size(); ++i) {
    const Bin& bin = bins[i];
    const double turn = width * static_cast<double>(i);
    svg.begin_tip(bin_in_words(bin));
    svg.area(wedge(turn, width / 2, pocket_radius, rim_radius), bin.colour);
    svg.text(on_wheel(turn, (pocket_radius + rim_radius) / 2), bin.name, "bin middle");
    svg.area(wedge(turn, 0.4 * width, expected_radius, radius_of(bin.deviation)), bin.deviation > 0 ? "warm" : "dot",
             0.35 + (0.65 * std::abs(bin.deviation) / reach));
    svg.end_tip();
  }
  svg.circle(wheel_centre, expected_radius, "exact");
  svg.text({wheel_centre.x, wheel_centre.y - 15}, "Standard", "axis middle");
  svg.text(wheel_centre, "deviations", "axis middle");
  svg.text({wheel_centre.x, wheel_centre.y + 16}, fmt::format("+{} at the rim", show_fixed(reach, 0)), "middle");

  using enum LegendEntry::Shape;
  const Bin furthest = std::ranges::max(bins, {}, [](const Bin& bin) { return std::abs(bin.deviation); });
  return figure({.kind = "wheel",
                 .title = "The wheel, in its own order",
                 .text = "The furthest from expected: " + bin_in_words(furthest) + ".",
                 .legend = {{box, "warm", "Outward: more often"},
                            {box, "dot", "Inward: less often"},
                            {line, "exact", "Expected"},
                            {box, "wash", "Within 2 standard deviations"}}},
                svg);
}

}  // namespace longrun::html
