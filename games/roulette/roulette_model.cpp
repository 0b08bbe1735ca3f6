#include "games/roulette/roulette.hpp"
#include "games/table/bet_sheet.hpp"
#include "longrun/engine/game.hpp"

namespace longrun::roulette {
namespace {

// Each bin has what one spin pays. A bin that leaves the bet in prison has no pay.
std::vector<Outcome> spin_outcomes(const Rules& rules, const Bet& bet, bool in_prison) {
  std::vector<Outcome> outcomes;
  for (std::size_t bin = 0; bin < rules.wheel.bin_count(); ++bin) {
    const SpinEffect effect = rules.effect(bet, bin, in_prison);
    Outcome& outcome =
        outcomes.emplace_back(Outcome{.name = bin_name(bin),
                                      .probability = ratio(rules.wheel.weights()[bin], rules.wheel.total_weight()),
                                      .hit = effect.kind == SpinEffect::Kind::won});
    if (effect.kind != SpinEffect::Kind::imprisoned) {
      outcome.pay = ratio(effect.half_chips(), 2 * bet.chips());
    }
  }
  return outcomes;
}

Fraction bin_chance(const Outcome& outcome) { return outcome.probability.value_or(Exact()).fraction.value_or(0); }

// Adds the outcomes that settle the bet to `endings`, and returns the chance of the others.
Fraction add_endings(const std::vector<Outcome>& outcomes, std::vector<Outcome>& endings) {
  Fraction open;
  for (const Outcome& outcome : outcomes) {
    if (outcome.pay) {
      endings.push_back(outcome);
    } else {
      open += bin_chance(outcome);
    }
  }
  return open;
}

// The pay is solved over the ways that a round can end, and read from the tally's wins. The outcomes stay first bins.
Model prison_model(const Rules& rules, const Bet& bet, Fraction& spins) {
  const std::vector<Outcome> first = spin_outcomes(rules, bet, false);
  std::vector<Outcome> endings;
  std::vector<Outcome> releases;
  const Fraction enters = add_endings(first, endings);
  const Fraction stays = add_endings(spin_outcomes(rules, bet, true), releases);
  const Fraction spins_in_prison = enters / (1 - stays);
  for (Outcome& release : releases) {
    release.probability = Fraction(bin_chance(release) * spins_in_prison);
    endings.push_back(release);
  }
  spins = 1 + spins_in_prison;

  Model model = make_model(endings);
  model.outcomes = first;
  Measure& rtp = model.measures.at(0);
  rtp.by_outcome.clear();
  rtp.sum = win_sum;
  rtp.square_sum = win_square_sum;
  rtp.unit = ratio(1, 2 * bet.chips());
  model.measures.at(1).by_outcome = hit_measure(first).by_outcome;
  return model;
}

}  // namespace

Model solve_bet(const Rules& rules, const Bet& bet) {
  Fraction spins = 1;
  Model model =
      rules.can_imprison(bet) ? prison_model(rules, bet, spins) : make_model(spin_outcomes(rules, bet, false));
  model.outcome_scheme = "bins";
  model.outcomes_are_bins = true;
  model.figures.push_back({.name = "win_probability",
                           .label = "Win probability",
                           .style = Style::percent,
                           .exact = model.measures.at(1).mean});
  add_edge_per_round(model, spins, "spin");
  if (rules.can_imprison(bet)) {
    model.figures.push_back({.name = "spins_per_round", .label = "Mean spins a round", .exact = spins});
  }
  return model;
}

}  // namespace longrun::roulette
