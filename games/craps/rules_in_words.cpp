#include "games/craps/rules_in_words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "games/craps/bets.hpp"

namespace longrun::craps {
namespace {

std::string odds_limits_in_words(const HouseRules& house, const ByNumber<std::int64_t>& multiples) {
  std::map<std::int64_t, std::vector<unsigned>> points;
  for (unsigned total = 0; total <= highest_total; ++total) {
    if (house.is_point(total)) {
      points[multiples[total]].push_back(total);
    }
  }
  std::vector<std::string> parts;
  parts.reserve(points.size());
  for (const auto& [multiple, totals] : points) {
    parts.push_back(points.size() == 1 ? fmt::format("{}x", multiple)
                                       : fmt::format("{}x on {}", multiple, fmt::join(totals, "/")));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string kinds_in_words(const std::set<Kind>& kinds) {
  std::vector<std::string> names;
  names.reserve(kinds.size());
  for (const Kind kind : kinds) {
    names.emplace_back(kind_name(kind));
  }
  return names.empty() ? "none" : fmt::format("{}", fmt::join(names, ", "));
}

std::string commission_in_words(const Commission& vig) {
  return fmt::format("Commission is {:.4g}% of a buy bet's {} and of a lay bet's {}, paid {}.\n",
                     100.0 * static_cast<double>(vig.rate.numerator()) / static_cast<double>(vig.rate.denominator()),
                     vig.buy_on_win ? "win" : "stake", vig.lay_on_win ? "win" : "stake",
                     vig.up_front ? "up front" : "on a win");
}

}  // namespace

std::string house_rules_in_words(const HouseRules& house) {
  std::string text = fmt::format("The most odds are {}.\n", odds_limits_in_words(house, house.odds));
  if (house.dont_bets) {
    text += fmt::format("Don't bets {}, and may lay {}.\n",
                        house.bar == 0 ? "never push" : fmt::format("push on {}", house.bar),
                        odds_limits_in_words(house, house.lay_odds));
  }
  text += fmt::format("Off on a come-out roll, unless called on: {}.\n", kinds_in_words(house.off_on_come_out));
  text += fmt::format("Staying up after a win: {}.\n", kinds_in_words(house.stays_up));
  text += commission_in_words(house.commission);
  text += house.both_sides ? "" : "Pass and come bets may not stand with don't bets.\n";
  text += house.bets_on_point ? "" : "The point may not be placed, bought or laid.\n";
  text += house.bets_while_off ? "" : "A bet may not be made while it is off.\n";
  text += house.any_seven_ends_all ? "" : "Only a seven-out loses small, tall and all.\n";
  return text;
}

}  // namespace longrun::craps
