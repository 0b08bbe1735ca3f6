#include "games/slot/report/par_figures.hpp"

namespace longrun::slot {

// A jackpot is its seed and what has been added since it was last won.
Known mean_jackpot(const Machine& machine, const Bet& bet, const Jackpot& jackpot, const Known& wins) {
  const Known added = divided(Exact(Fraction(jackpot.contribution * bet.cost)), wins);
  return added ? times(*added + Fraction(jackpot.seed), ratio(1, machine.bet)) : std::nullopt;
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
    contributions += jackpot.contribution;
    metrics.push_back({.name = "jackpot_mean_size:" + jackpot.name,
                       .exact = figures.cap_matters
                                    ? std::nullopt
                                    : mean_jackpot(machine, bet, jackpot, figures.uncapped.jackpot_wins[place])});
  }
  if (!machine.jackpots.empty()) {
    metrics.push_back({.name = "rtp_with_contributions",
                       .label = "Return with jackpot contributions",
                       .style = Style::percent,
                       .exact = figures.mean ? Known((*figures.mean * unit) + contributions) : std::nullopt});
  }
  metrics.push_back(
      {.name = "cost", .label = bet.cost != machine.bet ? "Cost, in bets" : "", .exact = ratio(bet.cost, machine.bet)});
  return metrics;
}

}  // namespace longrun::slot
