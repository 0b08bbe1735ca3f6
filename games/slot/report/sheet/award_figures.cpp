#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/support/text.hpp"
#include "games/slot/report/sheet/sheet_parts.hpp"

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

Credits largest_listed_pay(const Mode& mode) {
  Credits largest = mode.cash.collectors.any() ? mode.cash.amounts.back() : 0;
  for (const PayRow& row : mode.pays.rows) {
    largest = std::max(largest, row.largest());
  }
  for (const Scatter& scatter : mode.scatters.list) {
    largest = std::max(largest, std::ranges::max(scatter.pays));
  }
  for (const Pattern& pattern : mode.patterns.list) {
    largest = std::max(largest, pattern.pay);
  }
  return largest;
}

// The feature's rules allow no larger prize than this.
Credits largest_prize(const Feature& feature) {
  const Hold* hold = feature.hold();
  Credits largest = hold != nullptr ? std::max(hold->full_pay, hold->largest_cash.value_or(0)) : 0;
  for (const Prize& prize : feature.prizes()) {
    largest = std::max(largest, prize.pay);
  }
  return feature.script_mode() != nullptr ? max_round_win : largest;
}

// If the spin's combinations were not counted, any pay in its rules may be won.
TopAward top_listed_pay(const Machine& machine, const Bet& bet, std::optional<std::size_t> feature,
                        const UncappedFigures& figures) {
  const MachineWords wording = machine.words();
  TopAward top;
  for (const auto& [key, won] : figures.combinations) {
    if (key.feature == feature) {
      const Mode& mode = mode_of(machine, bet, key);
      // Not every win of a collector has the largest value of cash in it.
      top.offer(listed_pay(mode, key), key.kind == Combination::Kind::cash ? std::nullopt : Known(won.wins),
                name_of({.kind = key.kind, .rule = key.rule, .count = key.count}, mode, wording));
    }
  }
  const Known credits =
      feature ? figures.features[*feature].credits : plus(figures.paid_symbols, figures.paid_scatters);
  if (top.pay == 0 && !(credits && is_zero(*credits))) {
    for (const Mode* mode : feature ? machine.features[*feature].modes() : std::vector{&bet.paid_spin}) {
      top.pay = std::max(top.pay, mode->script.in_use() ? 0 : largest_listed_pay(*mode));
    }
  }
  return top;
}

// An award whose hits are not known still takes part, so that no smaller one is named in its place.
TopAward top_advertised_award(const Machine& machine, const Bet& bet, const UncappedFigures& figures) {
  if (!figures.paid_symbols) {
    return {};
  }
  const TopAward paid = top_listed_pay(machine, bet, std::nullopt, figures);
  TopAward top = paid;
  for (std::size_t place = 0; place < machine.features.size(); ++place) {
    const Feature& feature = machine.features[place];
    // Free spins mostly repeat the paid spin's table, whose odds are given for paid spins.
    if (const TopAward own = feature.mode() != nullptr ? top_listed_pay(machine, bet, place, figures) : TopAward();
        own.pay > paid.pay) {
      top.offer(own.pay, own.hits, own.name + " in " + in_quotes(feature.name));
    }
    if (!figures.features[place].plays) {
      top.offer(largest_prize(feature), std::nullopt, "");
    }
  }
  for (std::size_t place = 0; place < machine.jackpots.size(); ++place) {
    top.offer(machine.jackpots[place].seed, figures.jackpot_wins[place],
              "the jackpot " + in_quotes(machine.jackpots[place].name));
  }
  for (const auto& [feature, prizes] : figures.prizes) {
    for (const auto& [pay, wins] : prizes) {
      top.offer(pay, wins, "a prize of " + (feature ? in_quotes(machine.features[*feature].name) : "the script"));
    }
  }
  return top;
}

}  // namespace

Credits listed_pay(const Mode& mode, const CombinationKey& key) {
  if (key.kind == Combination::Kind::cash) {
    return mode.cash.amounts.back();
  }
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
       .label = fmt::format("Top advertised award ({}), in bets", name),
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
