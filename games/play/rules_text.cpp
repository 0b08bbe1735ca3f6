#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/support/text.hpp"
#include "games/play/playable.hpp"
#include "longrun/games/catalogue.hpp"

namespace longrun {
namespace {

// A line for each bet, or one for a run of bets of a family that pay alike.
std::string pays_text(const std::vector<Part>& bets) {
  const auto family = [](const Part& bet) { return bet.name.substr(0, bet.name.find(':')); };
  std::string text;
  for (auto first = bets.begin(); first != bets.end();) {
    const auto end = std::find_if(
        first, bets.end(), [&](const Part& bet) { return family(bet) != family(*first) || bet.notes != first->notes; });
    const char* joint = end - first > 2 ? " ... " : ", ";
    text += fmt::format("  {:<36} {}\n", first->name + (end - first > 1 ? joint + (end - 1)->name : ""),
                        fmt::join(first->notes, " "));
    first = end;
  }
  return text;
}

std::string limits_text(const TableLimits& limits) {
  return fmt::format("A spot takes {}. Payouts are rounded down to chips of {}.\n",
                     limits.max_bet < max_money ? show_money(limits.min_bet) + " to " + show_money(limits.max_bet)
                                                : show_money(limits.min_bet) + " or more",
                     show_money(limits.chip));
}

}  // namespace

std::string rules_text(const Ruleset& rules, const std::string& bet) {
  const std::unique_ptr<Narrator> narrator = rules.narrator(bet);
  std::string text = printable(rules.source.info.name) + '\n' + narrator->rules();
  if (narrator->has_table()) {
    text += "What each bet pays:\n" + pays_text(rules.exact({}).parts) + limits_text(rules.table()->limits());
  }
  return text;
}

}  // namespace longrun
