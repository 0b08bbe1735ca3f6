#include <algorithm>
#include <iterator>

#include "analysis/stats/volatility.hpp"
#include "engine/support/text.hpp"
#include "games/slot/report/sheet/par_sheet.hpp"
#include "games/slot/report/sheet/sheet_parts.hpp"

namespace longrun::slot {
namespace {

Metric break_even_metric(const Machine& machine, const CarriedFigures& carried, const BetFigures& figures) {
  const std::string name = carried.jackpot ? machine.jackpots[*carried.jackpot].name : "";
  const std::string cap = cap_words(carried, figures);
  return {.name = carried.jackpot ? "jackpot_break_even:" + name : "meter_break_even",
          .label = carried.jackpot ? "Break-even size of " + in_quotes(name) + ", in bets" + cap
                                   : "Break-even count of the meter" + cap,
          .style = carried.jackpot ? Style::number : Style::count,
          .exact =
              carried.break_even ? Known(ratio(*carried.break_even, carried.jackpot ? machine.bet : 1)) : std::nullopt};
}

std::vector<Metric> par_figures(const Machine& machine, const Bet& bet, const BetFigures& figures) {
  const Fraction unit = ratio(1, bet.cost);
  std::vector<Metric> metrics;
  if (machine.is_capped()) {
    metrics.push_back({.name = "rtp_before_max_win",
                       .label = "Return before max_win",
                       .style = Style::percent,
                       .exact = times(figures.uncapped.mean, unit)});
    metrics.push_back({.name = "max_win_cut",
                       .style = Style::percent,
                       .exact = times(reduced_by(figures.uncapped.mean, figures.mean), unit)});
  }
  Fraction contributions;
  for (std::size_t place = 0; place < machine.jackpots.size(); ++place) {
    const Jackpot& jackpot = machine.jackpots[place];
    contributions += jackpot.must_hit_by ? Fraction(0) : jackpot.contribution;
    metrics.push_back({.name = "jackpot_mean_size:" + jackpot.name,
                       .exact = figures.cap_matters && !jackpot.must_hit_by
                                    ? std::nullopt
                                    : mean_jackpot(machine, bet, jackpot, figures.uncapped.jackpot_wins[place])});
  }
  for (const CarriedFigures& carried : figures.carried) {
    metrics.push_back(break_even_metric(machine, carried, figures));
  }
  if (std::ranges::any_of(machine.jackpots, [](const Jackpot& jackpot) { return !jackpot.must_hit_by; })) {
    metrics.push_back({.name = "rtp_with_contributions",
                       .label = "Return with jackpot contributions",
                       .style = Style::percent,
                       .exact = figures.mean ? Known((*figures.mean * unit) + contributions) : std::nullopt});
  }
  metrics.push_back(
      {.name = "cost", .label = bet.cost != machine.bet ? "Cost, in bets" : "", .exact = ratio(bet.cost, machine.bet)});
  // The buckets' edges are in plain bets.
  const bool knows_stake = !figures.buckets.empty() && bet.cost == machine.bet;
  const std::optional<Integer> cycle = cycle_of(bet.paid_spin);
  metrics.insert(metrics.end(), {{.name = "below_stake_probability",
                                  .label = "Less than the stake comes back",
                                  .style = Style::percent,
                                  .exact = knows_stake ? plus(figures.buckets[0], figures.buckets[1]) : std::nullopt},
                                 {.name = "top_award",
                                  .label = "Best whole screen of a paid spin, in bets",
                                  .exact = times(figures.top_award, ratio(1, machine.bet))},
                                 {.name = "top_award_odds",
                                  .label = "Odds of the best whole screen",
                                  .style = Style::odds,
                                  .exact = divided(Exact(1), figures.top_award_chance)},
                                 {.name = "bet",
                                  .label = "Bet, in credits",
                                  .style = machine.bet % machine.credit == 0 ? Style::count : Style::number,
                                  .exact = ratio(machine.bet, machine.credit)},
                                 {.name = "cycle",
                                  .label = bet.bought ? "" : "Cycle",
                                  .style = Style::count,
                                  .exact = cycle ? Known(Fraction(*cycle)) : std::nullopt}});
  return metrics;
}

// These figures are named after lines, scatters and free spins. They are before any cap.
void add_free_spin_metrics(Model& model, const SlotGame& game, const BetFigures& figures) {
  const Machine& machine = game.machine();
  const UncappedFigures& uncapped = figures.uncapped;
  FeatureFigures free{.plays = Exact(0), .steps = Exact(0), .credits = Exact(0)};
  std::vector<const Mode*> free_modes;
  for (std::size_t place = 0; place < machine.features.size(); ++place) {
    if (const Mode* mode = machine.features[place].mode()) {
      const FeatureFigures& known = uncapped.features[place];
      free = {.plays = plus(free.plays, known.plays),
              .steps = plus(free.steps, known.steps),
              .credits = plus(free.credits, known.credits)};
      std::ranges::copy_if(machine.features[place].modes(), std::back_inserter(free_modes),
                           [&](const Mode* own) { return own == mode || cycle_of(*own) != cycle_of(*mode); });
    }
  }

  const auto add = [&](const char* name, Style style, const Known& exact) {
    model.figures.push_back({.name = name, .style = style, .exact = exact});
  };
  const Fraction unit = ratio(1, game.bet().cost);
  add("line_rtp", Style::percent, times(uncapped.paid_symbols, unit));
  add("scatter_rtp", Style::percent, times(uncapped.paid_scatters, unit));
  add("free_spin_rtp", Style::percent, times(free.credits, unit));
  if (free_modes.empty()) {
    return;
  }
  const std::optional<Integer> cycle = free_modes.size() == 1 ? cycle_of(*free_modes.front()) : std::nullopt;
  add("feature_mean_spins", Style::number, divided(free.steps, free.plays));
  add("feature_mean_win", Style::number, divided(times(free.credits, ratio(1, machine.bet)), free.plays));
  add("free_spin_cycle", Style::count, cycle ? Known(Fraction(*cycle)) : std::nullopt);
  // Odds in a cycle also count the awards of a paid spin that reaches the cap.
  if (game.counts_hits_in_cycle()) {
    std::ranges::find(model.figures, "feature_odds", &Metric::name)->exact = divided(Exact(1), free.plays);
  }
}

}  // namespace

std::optional<Integer> cycle_of(const Mode& mode) {
  Integer cycle = mode.top_row.in_use() ? mode.top_row.strip->size() : 1;
  for (const Strip& strip : mode.reels.sets.front()) {
    cycle *= strip.total_weight();
  }
  return mode.reels.sets.size() == 1 && !mode.independent.in_use() ? std::optional(cycle) : std::nullopt;
}

// A jackpot is its seed and what has been added since it was last won.
Known mean_jackpot(const Machine& machine, const Bet& bet, const Jackpot& jackpot, const Known& wins) {
  const Known added = divided(Exact(Fraction(jackpot.contribution * bet.cost)), wins);
  return added ? times(*added + Fraction(jackpot.seed), ratio(1, machine.bet)) : std::nullopt;
}

const char* cap_words(const CarriedFigures& carried, const BetFigures& figures) {
  return figures.cap_matters && !(carried.jackpot && figures.mean) ? ", before max_win" : "";
}

void add_sheet_metrics(Model& model, const SlotGame& game, const BetFigures& figures) {
  std::ranges::move(par_figures(game.machine(), game.bet(), figures), std::back_inserter(model.figures));
  std::ranges::move(usual_volatility_indexes(model.measures.front()), std::back_inserter(model.figures));
  std::ranges::move(award_figures(game.machine(), game.bet(), figures), std::back_inserter(model.figures));
  add_free_spin_metrics(model, game, figures);
}

}  // namespace longrun::slot
