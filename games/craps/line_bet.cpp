#include "games/craps/line_bet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace longrun::craps {
namespace {

constexpr std::array<unsigned, 6> points{4, 5, 6, 8, 9, 10};
constexpr std::size_t natural_outcome = 0;
constexpr std::size_t craps_outcome = 1;
constexpr std::size_t barred_outcome = 2;

Outcome even_money(std::string name, bool wins) { return {.name = std::move(name), .pay = wins ? 2 : 0, .hit = wins}; }

}  // namespace

LineBet::LineBet(Side side) : side_(side) {
  const bool with_shooter = side == Side::pass;
  outcomes_.push_back(even_money("Come-out 7 or 11", with_shooter));
  outcomes_.push_back(even_money(with_shooter ? "Come-out 2, 3 or 12" : "Come-out 2 or 3", !with_shooter));
  if (!with_shooter) {
    outcomes_.push_back({.name = "Come-out 12", .pay = 1});
  }
  first_point_outcome_ = outcomes_.size();
  for (const unsigned point : points) {
    outcomes_.push_back(even_money(fmt::format("Point {} made", point), with_shooter));
    outcomes_.push_back(even_money(fmt::format("Point {} missed", point), !with_shooter));
  }
}

LineStep LineBet::step(unsigned point, unsigned total) const {
  if (point == come_out) {
    if (total == 7 || total == 11) {
      return {.ends = true, .outcome = natural_outcome};
    }
    if (total == 2 || total == 3 || total == 12) {
      return {.ends = true, .outcome = total == 12 && side_ == Side::dont_pass ? barred_outcome : craps_outcome};
    }
    return {.point = total};
  }
  if (total != point && total != 7) {
    return {.point = point};
  }
  const auto place = static_cast<std::size_t>(std::ranges::find(points, point) - points.begin());
  return {.ends = true, .outcome = first_point_outcome_ + (2 * place) + (total == 7 ? 1 : 0)};
}

}  // namespace longrun::craps
