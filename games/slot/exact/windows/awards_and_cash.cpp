#include "games/slot/exact/windows/awards_and_cash.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "games/slot/exact/common/exact_means.hpp"

namespace longrun::slot {

AwardSize sized_for(const Machine& machine, AwardSize award) {
  AwardSize sized{.feature = award.feature, .count = award.count};
  if (const Hold* hold = machine.features[award.feature].hold()) {
    sized.cells = award.cells > 0 ? award.cells : hold->start_cells.value_or(0);
    sized.by_reel = hold->differs_by_reel() ? award.by_reel : sized.by_reel;
    sized.cash_cells = hold->largest_cash ? award.cash_cells : 0;
    sized.cash_table = sized.cash_cells > 0 ? award.cash_table : 0;
  }
  return sized;
}

std::size_t cash_table_of(const Machine& machine, const Mode& mode) {
  const std::vector<const Mode*> modes = machine.modes();
  const auto draws_alike = [&](const Mode* other) {
    return other->cash.amounts == mode.cash.amounts && other->cash.choice == mode.cash.choice;
  };
  return static_cast<std::size_t>(std::ranges::find_if(modes, draws_alike) - modes.begin());
}

AwardSize award_for_run(const Trigger& trigger, const Mode& mode, std::size_t run) {
  AwardSize award{.feature = trigger.feature,
                  .count = static_cast<std::uint32_t>(trigger.awards[run]),
                  .cells = run,
                  .cash_cells = (trigger.symbols & ~mode.cash.symbols).none() ? run : 0};
  for (const std::size_t reel : std::span(trigger.reels).first(run)) {
    award.by_reel[reel] = 1;
  }
  return award;
}

Chances<Credits> cash_values(const Cash& cash) {
  return chances_of(cash.choice).by([&](std::uint32_t place) { return cash.amounts[place]; });
}

CollectorMeans collector_means(const Cash& cash, const Chances<Collection>& collections) {
  CollectorMeans means;
  if (cash.collectors.none()) {
    return means;
  }
  const Chances<Credits> values = cash_values(cash);
  const Fraction value = values.mean();
  const double square = values.mean_square().get_d();
  const Fraction is_nothing = ratio(values.weight_of(0), values.total);
  Fraction wins;
  for (const auto& [seen, weight] : collections.weights) {
    const Fraction chance = ratio(weight, collections.total);
    const auto cells = static_cast<double>(seen.cash_cells);
    wins += chance * seen.collectors * (1 - raised_to(is_nothing, seen.cash_cells, Fraction(1)));
    means.credits += chance * value * (seen.collectors * seen.cash_cells * cash.multiplier);
    means.mean_square += chance.get_d() * std::pow(static_cast<double>(seen.collectors * cash.multiplier), 2) * cells *
                         (square + ((cells - 1) * std::pow(value.get_d(), 2)));
  }
  if (wins > 0) {
    means.wins[{.kind = Combination::Kind::cash}] = {.count = wins, .credits = means.credits};
  }
  return means;
}

Chances<SpinOutcome> with_collected_cash(const Chances<SpinOutcome>& outcomes, const Cash& cash, WorkBudget& budget) {
  const auto collected = [&](SpinOutcome outcome, Credits sum) {
    const Credits won = saturated_product(sum, std::exchange(outcome.collection, {}).collectors * cash.multiplier);
    outcome.result.credits = saturated_sum(outcome.result.credits, won);
    outcome.result.scatter_credits = saturated_sum(outcome.result.scatter_credits, won);
    return outcome;
  };
  const auto cells_of = [](const SpinOutcome& outcome) { return outcome.collection.cash_cells; };
  // An outcome is slower to copy and to compare than a number is.
  return joined_with_sums(outcomes, cells_of, cash_values(cash), budget, collected, 4 * steps_for_weight);
}

}  // namespace longrun::slot
