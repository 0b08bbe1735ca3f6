#include "games/slot/report/award_figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/support/text.hpp"
#include "games/slot/report/known_figures.hpp"

namespace longrun::slot {
namespace {

// It is in bets. A double holds every whole number up to 2^53.
Known largest_round(const Machine& machine, const BetFigures& figures) {
  if (machine.is_capped() && figures.largest_round >= static_cast<double>(machine.max_win)) {
    return ratio(machine.max_win, machine.bet);
  }
  if (figures.largest_round == HUGE_VAL) {
    return Exact::numeric(HUGE_VAL);
  }
  return figures.largest_round && *figures.largest_round <= 0x1p53
             ? Known(Fraction(*figures.largest_round) / machine.bet)
             : std::nullopt;
}

struct TopAward {
  Credits pay = 0;
  /// How often a round wins it.
  Known hits;
  std::string name;

  void offer(Credits other_pay, const Known& other_hits, const std::string& other_name) {
    if (other_pay == 0 || other_pay < pay || (other_hits && is_zero(*other_hits))) {
      return;
    }
    if (other_pay > pay) {
      *this = {.pay = other_pay, .hits = other_hits, .name = other_name};
    } else {
      hits = plus(hits, other_hits);
      name += name.ends_with(" and others") ? "" : " and others";
    }
  }
};

TopAward top_advertised_award(const Machine& machine, const Bet& bet, const UncappedFigures& figures) {
  TopAward top;
  if (!figures.paid_symbols) {
    return top;
  }
  const MachineWords wording = machine.words();
  for (const auto& [key, won] : figures.combinations) {
    if (!key.feature) {
      top.offer(listed_pay(bet.paid_spin, key), won.wins,
                name_of({.kind = key.kind, .rule = key.rule, .count = key.count}, bet.paid_spin, wording));
    }
  }
  for (std::size_t place = 0; place < machine.jackpots.size(); ++place) {
    top.offer(machine.jackpots[place].seed, figures.jackpot_wins[place],
              "the jackpot " + in_quotes(machine.jackpots[place].name));
  }
  return top;
}

bool has_larger_prize(const Machine& machine, const Bet& bet, Credits pay) {
  const std::vector<bool> in_reach = machine.features_in_reach(bet);
  bool found = false;
  for (std::size_t place = 0; place < in_reach.size(); ++place) {
    const Feature& feature = machine.features[place];
    const Hold* hold = std::get_if<Hold>(&feature.kind);
    const auto is_larger = [&](const Prize& prize) { return !prize.jackpot && prize.pay > pay; };
    found = found || (in_reach[place] &&
                      (std::ranges::any_of(feature.prizes(), is_larger) || (hold != nullptr && hold->full_pay > pay)));
  }
  return found;
}

}  // namespace

Credits listed_pay(const Mode& mode, const CombinationKey& key) {
  if (key.kind == Combination::Kind::scatter) {
    return mode.scatters.combination(key.rule, key.count).pay;
  }
  return key.kind == Combination::Kind::pattern ? mode.patterns.list[key.rule].pay
                                                : mode.pays.combination(key.rule, key.count, 1).pay;
}

std::vector<Metric> award_figures(const Machine& machine, const Bet& bet, const BetFigures& figures) {
  const auto [top, hits, name] = top_advertised_award(machine, bet, figures.uncapped);
  return {
      {.name = "top_advertised_award",
       .label = fmt::format("Top advertised award ({}{}), in bets", name,
                            has_larger_prize(machine, bet, top) ? "; other prizes of features aside" : ""),
       .exact = hits ? Known(ratio(top, machine.bet)) : std::nullopt},
      {.name = "top_advertised_award_odds",
       .label = "Odds of the top advertised award",
       .style = Style::odds,
       .exact = divided(Exact(1), hits)},
      {.name = "largest_round", .label = "Largest possible round, in bets", .exact = largest_round(machine, figures)}};
}

std::string largest_round_note(const Machine& machine, const BetFigures& figures) {
  if (!figures.largest_round) {
    return machine.is_capped() ? "It is not known whether a round can reach max_win."
                               : "The largest possible round is not known.";
  }
  if (machine.is_capped()) {
    return *figures.largest_round >= static_cast<double>(machine.max_win) ? "A round can reach max_win."
                                                                          : "No round can reach max_win.";
  }
  return std::isinf(*figures.largest_round)
             ? "A round's win has no limit, since a feature can be extended again and again."
             : "";
}

}  // namespace longrun::slot
