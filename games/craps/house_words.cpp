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
  std::vector<std::string> parts;
  parts.reserve(points.size());
  for (const auto& [multiple, totals] : points) {
    parts.push_back(points.size() == 1 ? fmt::format("{}x", multiple)
                                       : fmt::format("{}x on {}", multiple, fmt::join(totals, "/")));
  }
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

// "N" is the number in the bet's name, as in place:6.
const char* what_wins(Kind kind) {
  switch (kind) {
    case Kind::pass:
      return "Any winning total on the come-out roll, or else the point before a 7";
    case Kind::dont_pass:
      return "The opposite of pass, with a 7 before the point, or on the come-out roll:";
    case Kind::come:
      return "As pass, but made while there is a point: the next roll is its own come-out";
    case Kind::dont_come:
      return "As don't pass, but made while there is a point";
    case Kind::pass_odds:
      return "The point before a 7. It backs a pass bet";
    case Kind::dont_pass_odds:
      return "A 7 before the point. It backs a don't pass bet";
    case Kind::come_odds:
      return "N before a 7. It backs a come bet on N";
    case Kind::dont_come_odds:
      return "A 7 before N. It backs a don't come bet on N";
    case Kind::put:
    case Kind::place:
    case Kind::big:
      return "N before a 7";
    case Kind::buy:
      return "N before a 7, at true odds less a commission";
    case Kind::lay:
      return "A 7 before N, at true odds less a commission";
    case Kind::hard:
      return "N as a pair, before a 7 or N thrown any other way";
    case Kind::field:
      return "The next roll is a field number:";
    case Kind::any_seven:
      return "The next roll is 7";
    case Kind::any_craps:
      return "The next roll is 2, 3 or 12";
    case Kind::two:
    case Kind::three:
    case Kind::eleven:
    case Kind::twelve:
      return "The next roll is that total";
    case Kind::horn:
      return "The next roll is 2, 3, 11 or 12. A quarter of the stake is on each";
    case Kind::world:
      return "The next roll is 2, 3, 7, 11 or 12. A fifth of the stake is on each";
    case Kind::c_and_e:
      return "The next roll is 2, 3, 12 or 11. Half the stake is on the 11";
    case Kind::hop:
      return "The next roll is the two dice in its name";
    case Kind::fire:
      return "The shooter makes enough different points before a 7 ends the turn";
    case Kind::all:
      return "Every total but 7 comes before a 7";
    case Kind::tall:
      return "Every total from 8 to 12 comes before a 7";
    case Kind::small:
      return "Every total from 2 to 6 comes before a 7";
  }
  return "";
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
