#include "games/slot/exact/windows/collectors.hpp"

#include <cmath>
#include <functional>
#include <utility>

#include "games/slot/exact/common/exact_means.hpp"

namespace longrun::slot {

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
  std::map<std::size_t, Chances<SpinOutcome>> by_cells;
  for (const auto& [outcome, weight] : outcomes.weights) {
    by_cells[outcome.collection.cash_cells].weights[outcome] = weight;
  }
  const auto collected = [&](SpinOutcome outcome, Credits sum) {
    const Credits won = saturated_product(sum, std::exchange(outcome.collection, {}).collectors * cash.multiplier);
    outcome.result.credits = saturated_sum(outcome.result.credits, won);
    outcome.result.scatter_credits = saturated_sum(outcome.result.scatter_credits, won);
    return outcome;
  };
  Chances<SpinOutcome> all;
  Chances<Credits> sums{.weights = {{0, 1}}};
  std::size_t summed = 0;
  for (const auto& [cells, some] : by_cells) {
    for (; summed < cells; ++summed) {
      sums = joined(sums, cash_values(cash), budget, std::plus());
    }
    // An outcome is slower to copy and to compare than a number is.
    if (budget.spend(4 * steps_for_weight * some.weights.size() * sums.weights.size())) {
      all.mix_in(joined(some, sums, budget, collected), ratio(1, outcomes.total));
    }
  }
  return all;
}

}  // namespace longrun::slot
