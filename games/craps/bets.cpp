#include "games/craps/bets.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::craps {
namespace {

constexpr std::array kind_names{
    "pass",  "dont-pass", "come",   "dont-come", "pass-odds", "dont-pass-odds", "come-odds", "dont-come-odds", "put",
    "place", "buy",       "lay",    "hard",      "big",       "field",          "any-seven", "any-craps",      "two",
    "three", "eleven",    "twelve", "horn",      "world",     "c-and-e",        "hop",       "fire",           "all",
    "tall",  "small"};
static_assert(kind_names.size() == static_cast<std::size_t>(Kind::small) + 1);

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

std::string_view kind_name(Kind kind) { return kind_names.at(static_cast<std::size_t>(kind)); }

std::string name_of(Bet bet) {
  if (bet.kind == Kind::hop) {
    return fmt::format("hop:{}-{}", throws.at(bet.number).low, throws.at(bet.number).high);
  }
  return std::string(kind_name(bet.kind)) + (bet.number == 0 ? "" : ":" + std::to_string(bet.number));
}

BetList::BetList(const HouseRules& rules) {
  for (std::size_t kind = 0; kind < kind_names.size(); ++kind) {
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
