#pragma once

// The values of cash are drawn apart from everything else, so a window need only count its collectors and its cash.

#include "games/slot/exact/common/chances.hpp"
#include "games/slot/exact/common/spin_outcome.hpp"
#include "games/slot/mechanics/cash.hpp"

namespace longrun::slot {

struct CollectorMeans {
  /// It is empty if they never win.
  WinsByPay wins;
  Fraction credits;
  double mean_square = 0;
};

Chances<Credits> cash_values(const Cash& cash);

/// What a spin's collectors win, before its own multiplier.
CollectorMeans collector_means(const Cash& cash, const Chances<Collection>& collections);

/// The outcomes with their collectors' wins in their results. They mean nothing once the budget is spent.
Chances<SpinOutcome> with_collected_cash(const Chances<SpinOutcome>& outcomes, const Cash& cash, WorkBudget& budget);

}  // namespace longrun::slot
