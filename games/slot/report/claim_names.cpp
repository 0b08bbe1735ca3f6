#include "games/slot/report/claim_names.hpp"

#include <algorithm>

#include "games/slot/report/known_figures.hpp"

namespace longrun::slot {
namespace {

Known mean_of_measure(const Model& model, const std::string& name) {
  const auto found = std::ranges::find(model.measures, name, &Measure::name);
  return found != model.measures.end() ? found->mean : std::nullopt;
}

Known cycle_of(const Mode& mode) {
  Integer cycle = 1;
  for (const Strip& strip : mode.reels.sets.front()) {
    cycle *= strip.total_weight();
  }
  return mode.reels.sets.size() == 1 ? Known(Fraction(cycle)) : std::nullopt;
}

// In credits, after the cap.
Known mean_paid_win(const Solution& solution) {
  const Credits cap = solution.machine.max_win;
  if (largest_spin_win(solution.machine.base()) <= cap) {
    return solution.base.mean_win();
  }
  const std::optional<SpinDistribution>& spin = solution.base.distribution;
  return spin ? Known(spin->mean_of([&](const WeightedResult& result) { return std::min(result.credits, cap); }))
              : std::nullopt;
}

}  // namespace

std::vector<Metric> figures_by_modern_names(const Solution& solution, const Model& model) {
  const Machine& machine = solution.machine;
  const Known paid = times(mean_paid_win(solution), ratio(1, machine.bet));
  std::vector<Metric> metrics{{.name = "paid_spin_rtp", .style = Style::percent, .exact = paid},
                              {.name = "cost", .exact = Exact(1)}};
  if (machine.is_capped()) {
    metrics.push_back({.name = "rtp_before_max_win",
                       .style = Style::percent,
                       .exact = times(solution.mean_before_cap(), ratio(1, machine.bet))});
    metrics.push_back({.name = "paid_spin_rtp_before_max_win",
                       .style = Style::percent,
                       .exact = times(solution.base.mean_win(), ratio(1, machine.bet))});
  }
  if (solution.free) {
    const Known share = reduced_by(model.measures.front().mean, paid);
    const Known plays = mean_of_measure(model, "feature_frequency");
    const Known steps = machine.is_capped() ? std::nullopt : Known(solution.free->spins_a_round);
    const auto add = [&](const std::string& name, Style style, const Known& exact) {
      metrics.push_back({.name = name + ":" + machine.features.front().name, .style = style, .exact = exact});
    };
    add("feature_rtp", Style::percent, share);
    add("feature_frequency", Style::percent, plays);
    add("feature_odds", Style::odds, divided(Exact(1), plays));
    add("feature_plays", Style::number, plays);
    add("feature_steps", Style::number, steps);
    add("feature_mean_length", Style::number, divided(steps, plays));
    add("feature_mean_win", Style::number, divided(share, plays));
  }
  return metrics;
}

std::vector<Metric> figures_by_classic_names(const SlotGame& game, const BetFigures& figures) {
  const Machine& machine = game.machine();
  const Fraction unit = ratio(1, game.bet().cost);
  FeatureFigures free{.plays = Exact(0), .steps = Exact(0), .credits = Exact(0)};
  std::vector<const Mode*> free_modes;
  for (std::size_t place = 0; place < machine.features.size(); ++place) {
    if (const Mode* mode = machine.features[place].mode()) {
      const FeatureFigures& known = figures.uncapped.features[place];
      free = {.plays = plus(free.plays, known.plays),
              .steps = plus(free.steps, known.steps),
              .credits = plus(free.credits, known.credits)};
      free_modes.push_back(mode);
    }
  }
  std::vector<Metric> metrics{
      {.name = "line_rtp", .style = Style::percent, .exact = times(figures.uncapped.paid_symbols, unit)},
      {.name = "scatter_rtp", .style = Style::percent, .exact = times(figures.uncapped.paid_scatters, unit)},
      {.name = "free_spin_rtp", .style = Style::percent, .exact = times(free.credits, unit)},
      {.name = "below_stake_probability",
       .style = Style::percent,
       .exact = figures.buckets.empty() || game.bet().cost != machine.bet
                    ? std::nullopt
                    : plus(figures.buckets[0], figures.buckets[1])},
      {.name = "top_award", .exact = times(figures.top_award, ratio(1, machine.bet))},
      {.name = "top_award_odds", .style = Style::odds, .exact = divided(Exact(1), figures.top_award_chance)},
      {.name = "bet", .exact = ratio(machine.bet, machine.credit)},
      {.name = "cycle", .style = Style::count, .exact = cycle_of(game.bet().paid_spin)}};
  if (!free_modes.empty()) {
    metrics.push_back({.name = "feature_mean_spins", .exact = divided(free.steps, free.plays)});
    metrics.push_back(
        {.name = "feature_mean_win", .exact = divided(times(free.credits, ratio(1, machine.bet)), free.plays)});
    metrics.push_back({.name = "free_spin_cycle",
                       .style = Style::count,
                       .exact = free_modes.size() == 1 ? cycle_of(*free_modes.front()) : std::nullopt});
  }
  return metrics;
}

}  // namespace longrun::slot
