#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/support/lists.hpp"
#include "engine/support/text.hpp"
#include "games/craps/craps.hpp"

namespace longrun::craps {
namespace {

using Cause = Ending::Cause;

Fraction as_fraction(Rate rate) { return ratio(rate.numerator(), rate.denominator()); }

std::string totals_in_words(unsigned totals) {
  std::vector<std::string> words;
  for (unsigned total = 2; total <= highest_total; ++total) {
    if (((totals >> total) & 1U) != 0) {
      words.push_back(std::to_string(total));
    }
  }
  return in_series(words, "or");
}

std::string outcome_name(Bet bet, const RoundGraph::End& end) {
  const auto [cause, number, missed] = end.ending;
  switch (cause) {
    case Cause::point:
      return fmt::format("Point {} {}", number, missed ? "missed" : "made");
    case Cause::race:
      return missed ? fmt::format("7 before {}", number) : fmt::format("{} before 7", number);
    case Cause::hard_way:
      return fmt::format("Hard {}", number);
    case Cause::easy_way:
      return fmt::format("Easy {}", number);
    case Cause::one_roll:
      if (missed) {
        return "Any other throw";
      }
      return bet.kind == Kind::hop
                 ? fmt::format("Dice {} and {}", throws.at(bet.number).low, throws.at(bet.number).high)
                 : fmt::format("Total {}", number);
    case Cause::points_made:
      return fmt::format("{} different point{} made", number, number == 1 ? "" : "s");
    case Cause::collection:
      return missed ? "7 before every number" : "Every number thrown";
    case Cause::off:
      return "Returned while off";
    default:
      return "Come-out " + totals_in_words(end.totals);
  }
}

}  // namespace

std::vector<Outcome> outcomes_of(const CrapsGame& game) {
  const auto& [house, bet] = game.rules();
  const Charge charge = charge_on(house, bet);
  const Fraction commission = as_fraction(charge.rate) * as_fraction(charge.of_win ? charge.win : 1);
  std::vector<Outcome> outcomes;
  for (const RoundGraph::End& end : game.graph().ends) {
    const bool wins = end.gain.numerator() > 0;
    Fraction pay = 1 + as_fraction(end.gain);
    if (house.commission.up_front) {
      pay /= 1 + commission;
    } else if (wins) {
      pay -= std::min(commission, as_fraction(end.gain));
    }
    outcomes.push_back({.name = outcome_name(bet, end), .pay = pay, .hit = wins});
  }
  return outcomes;
}

std::string pay_in_words(const CrapsGame& game) {
  std::set<Fraction> wins;
  for (const RoundGraph::End& end : game.graph().ends) {
    if (end.gain.numerator() > 0) {
      wins.insert(as_fraction(end.gain));
    }
  }
  if (wins.empty()) {
    return "never wins";
  }
  const Bet bet = game.rules().bet;
  if (wins.size() > 1 && is_odds(bet.kind)) {
    return "true odds";
  }
  const bool all_to_one = std::ranges::all_of(wins, [](const Fraction& win) { return win.get_den() == 1; });
  const std::vector<std::string> words = mapped(wins, [&](const Fraction& win) {
    return all_to_one ? win.get_str() : win.get_num().get_str() + " to " + win.get_den().get_str();
  });
  return in_series(words, "or") + (all_to_one ? " to 1" : "") +
         (charge_on(game.rules().house, bet).rate == 0 ? "" : ", less vig");
}

}  // namespace longrun::craps
