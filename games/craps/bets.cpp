#include "games/craps/bets.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::craps {
namespace {

struct KindWords {
  std::string_view name;
  std::string_view what_wins;
};

// They are in the order of Kind.
constexpr std::array<KindWords, static_cast<std::size_t>(Kind::small) + 1> kind_words{{
    {"pass", "Any winning total on the come-out roll, or else the point before a 7"},
    {"dont-pass", "The opposite of pass, with a 7 before the point, or on the come-out roll:"},
    {"come", "As pass, but made while there is a point: the next roll is its own come-out"},
    {"dont-come", "As don't pass, but made while there is a point"},
    {"pass-odds", "The point before a 7. It backs a pass bet"},
    {"dont-pass-odds", "A 7 before the point. It backs a don't pass bet"},
    {"come-odds", "N before a 7. It backs a come bet on N"},
    {"dont-come-odds", "A 7 before N. It backs a don't come bet on N"},
    {"put", "N before a 7"},
    {"place", "N before a 7"},
    {"buy", "N before a 7, at true odds less a commission"},
    {"lay", "A 7 before N, at true odds less a commission"},
    {"hard", "N as a pair, before a 7 or N thrown any other way"},
    {"big", "N before a 7"},
    {"field", "The next roll is a field number:"},
    {"any-seven", "The next roll is 7"},
    {"any-craps", "The next roll is 2, 3 or 12"},
    {"two", "The next roll is that total"},
    {"three", "The next roll is that total"},
    {"eleven", "The next roll is that total"},
    {"twelve", "The next roll is that total"},
    {"horn", "The next roll is 2, 3, 11 or 12. A quarter of the stake is on each"},
    {"world", "The next roll is 2, 3, 7, 11 or 12. A fifth of the stake is on each"},
    {"c-and-e", "The next roll is 2, 3, 12 or 11. Half the stake is on the 11"},
    {"hop", "The next roll is the two dice in its name"},
    {"fire", "The shooter makes enough different points before a 7 ends the turn"},
    {"all", "Every total but 7 comes before a 7"},
    {"tall", "Every total from 8 to 12 comes before a 7"},
    {"small", "Every total from 2 to 6 comes before a 7"},
}};

bool is_offered(const HouseRules& rules, Bet bet) {
  if (is_dont(bet.kind) && !rules.dont_bets) {
    return false;
  }
  switch (bet.kind) {
    case Kind::dont_come_odds:
      return rules.is_point(bet.number) && bet.number != rules.bar;
    case Kind::come_odds:
    case Kind::put:
    case Kind::place:
    case Kind::buy:
    case Kind::lay:
      return rules.is_point(bet.number);
    case Kind::hard:
      return bet.number >= 4 && bet.number <= 10 && bet.number % 2 == 0;
    case Kind::big:
      return bet.number == 6 || bet.number == 8;
    case Kind::hop:
      return true;
    default:
      return bet.number == 0;
  }
}

}  // namespace

std::string_view kind_name(Kind kind) { return kind_words.at(static_cast<std::size_t>(kind)).name; }

std::string_view what_wins(Kind kind) { return kind_words.at(static_cast<std::size_t>(kind)).what_wins; }

std::string name_of(Bet bet) {
  if (bet.kind == Kind::hop) {
    return fmt::format("hop:{}-{}", throws.at(bet.number).low, throws.at(bet.number).high);
  }
  return std::string(kind_name(bet.kind)) + (bet.number == 0 ? "" : ":" + std::to_string(bet.number));
}

BetList::BetList(const HouseRules& rules) {
  for (std::size_t kind = 0; kind < kind_words.size(); ++kind) {
    for (unsigned number = 0; number < throws.size(); ++number) {
      if (const Bet bet{.kind = static_cast<Kind>(kind), .number = number}; is_offered(rules, bet)) {
        bets_.push_back(bet);
        names_.push_back(name_of(bet));
      }
    }
  }
}

BetId BetList::find(std::string_view name) const {
  std::string spelling = lower_case(trimmed(name));
  if (spelling.starts_with("hop:") && spelling.size() == 7 && spelling[4] > spelling[6]) {
    std::swap(spelling[4], spelling[6]);
  }
  if (const auto found = std::ranges::find(names_, spelling); found != names_.end()) {
    return static_cast<BetId>(found - names_.begin());
  }
  if (spelling.starts_with("dont-") && std::ranges::find(bets_, Kind::dont_pass, &Bet::kind) == bets_.end()) {
    throw InputError(fmt::format("this house takes no don't bets, such as {}", in_quotes(name)));
  }
  throw InputError(unknown_name("bet", name, names_));
}

}  // namespace longrun::craps
