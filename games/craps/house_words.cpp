#include "games/craps/craps.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "engine/support/lists.hpp"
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
  const std::vector<std::string> parts = mapped(points, [&](const auto& entry) {
    return fmt::format("{}x", entry.first) +
           (points.size() == 1 ? "" : fmt::format(" on {}", fmt::join(entry.second, "/")));
  });
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string kinds_in_words(const std::set<Kind>& kinds) {
  return kinds.empty() ? "none" : fmt::format("{}", fmt::join(mapped(kinds, kind_name), ", "));
}

std::string commission_in_words(const Commission& vig) {
  return fmt::format("Commission is {:.4g}% of a buy bet's {} and of a lay bet's {}, paid {}.\n",
                     100.0 * static_cast<double>(vig.rate.numerator()) / static_cast<double>(vig.rate.denominator()),
                     vig.buy_on_win ? "win" : "stake", vig.lay_on_win ? "win" : "stake",
                     vig.up_front ? "up front" : "on a win");
}

std::string field_numbers(const Pays& pays) {
  std::vector<unsigned> totals;
  for (unsigned total = 2; total <= highest_total; ++total) {
    if (pays.field[total] != 0) {
      totals.push_back(total);
    }
  }
  return fmt::format(" {}", fmt::join(totals, ", "));
}

std::string dont_pass_numbers(const HouseRules& house) {
  std::vector<unsigned> totals{2, 3, 12};
  std::erase(totals, house.bar);
  return fmt::format(" {}{}", fmt::join(totals, " or "),
                     house.bar == 0 ? "" : fmt::format(". A {} then is a push, which gives the stake back", house.bar));
}

std::string numbers_that_win(Kind kind, const HouseRules& house) {
  if (kind == Kind::field) {
    return field_numbers(house.pays);
  }
  return kind == Kind::dont_pass ? dont_pass_numbers(house) : "";
}

std::string house_rules_in_words(const HouseRules& house) {
  std::string text = "House rules:\n";
  text += fmt::format("An odds bet may be this many times the bet that it backs: {}.\n",
                      odds_limits_in_words(house, house.odds));
  if (house.dont_bets) {
    text += fmt::format("Behind a don't bet it may be {}.\n", odds_limits_in_words(house, house.lay_odds));
  }
  text += fmt::format("Bets that are off, and so neither win nor lose, on a come-out roll unless called on: {}.\n",
                      kinds_in_words(house.off_on_come_out));
  text += fmt::format("Bets that stay on the table after a win: {}.\n", kinds_in_words(house.stays_up));
  text += commission_in_words(house.commission);
  text += house.both_sides ? "" : "Pass and come bets may not stand with don't bets.\n";
  text += house.bets_on_point ? "" : "The point may not be placed, bought or laid.\n";
  text += house.bets_while_off ? "" : "A bet may not be made while it is off.\n";
  text += house.any_seven_ends_all ? "" : "Only a seven-out loses small, tall and all.\n";
  return text;
}

std::string wins_in_words(const HouseRules& house) {
  const BetList bets(house);
  std::string text = "What wins each bet:\n";
  std::set<Kind> listed;
  for (const std::string& name : bets.names()) {
    if (const Bet bet = bets.at(bets.find(name)); listed.insert(bet.kind).second) {
      const bool has_number = bet.number != 0 && bet.kind != Kind::hop;
      text += fmt::format("  {:<18}{}{}\n", std::string(kind_name(bet.kind)) + (has_number ? ":N" : ""),
                          what_wins(bet.kind), numbers_that_win(bet.kind, house));
    }
  }
  return text;
}

}  // namespace

std::string rules_in_words(const HouseRules& house) {
  return fmt::format(
      "The first roll of the two dice is the come-out roll. On it, the pass line wins on {}.\n"
      "Any other total becomes the point. The pass line then wins if the point comes again before a 7.\n{}{}",
      house.crapless ? "7" : "7 or 11, and loses on 2, 3 or 12", wins_in_words(house), house_rules_in_words(house));
}

}  // namespace longrun::craps
